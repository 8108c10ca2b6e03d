//! Reads a user's rule against the script's own names.

use tableread_language::program::{ActionId, Expr, ExprKind, Program, StatementKind};
use tableread_language::{Analysis, Severity};
use tableread_runtime::{Callee, Decision, Event, Step};
use tableread_syntax::line_break;
use tableread_verify::Rule;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Action,
    /// Where no action has the name.
    Tool,
    Subagent,
}

pub struct Checked {
    sort: Sort,
    pub name: String,
    pub text: String,
    pub condition: Option<Expr>,
}

impl Checked {
    /// An error is a message for the user.
    pub fn new(rule: &Rule, program: &Program) -> Result<Checked, String> {
        let (namespace, name) = rule.never.trim().trim_start_matches('@').split_once('.').unwrap_or_default();
        let sort = match namespace {
            "actions" if program.actions.iter().any(|action| action.name == name) => Sort::Action,
            "actions" if program.tools().any(|tool| tool.name == name) => Sort::Tool,
            "actions" => return Err(format!("The script has no action or tool `{name}`.")),
            _ if program.dialect.keyword(namespace).is_some() => {
                if program.subagents.iter().all(|subagent| subagent.name != name) {
                    return Err(format!("The script has no subagent `{name}`."));
                }
                Sort::Subagent
            }
            _ => {
                return Err(format!(
                    "A rule is about `@actions.name` or `@subagent.name`, not `{}`.",
                    rule.never
                ));
            }
        };
        let text = rule.condition.trim();
        let condition = (!text.is_empty()).then(|| condition(text, program)).transpose()?;
        Ok(Checked { sort, name: name.to_owned(), text: rule.to_string(), condition })
    }

    pub fn is_about_call(&self, program: &Program, action: ActionId) -> bool {
        self.sort == Sort::Action && program[action].name == self.name
    }

    pub fn is_about_tool(&self, name: &str) -> bool {
        self.sort == Sort::Tool && self.name == name
    }

    pub fn is_about(&self, program: &Program, step: &Step) -> bool {
        match &step.event {
            Event::Action(invocation, _) => {
                matches!(invocation.callee, Callee::Action(action) if self.is_about_call(program, action))
            }
            Event::Model(request, decision @ Decision::Call { call, .. }) => {
                self.is_about_tool(call) && request.allows(program, decision)
            }
            Event::Enter => {
                self.sort == Sort::Subagent && step.subagent.is_some_and(|id| program[id].name == self.name)
            }
            _ => false,
        }
    }
}

/// The language reads it as the condition of an `if`, in a subagent that is put after the script.
fn condition(text: &str, program: &Program) -> Result<Expr, String> {
    let unreadable = |why: &str| format!("The condition `{text}` cannot be read. {why}");
    if text.contains(['\n', '\r']) {
        return Err(unreadable("It must be one line."));
    }
    let lines = [
        "",
        "subagent tableread_rule:",
        "  description: \"A rule\"",
        "  reasoning:",
        "    instructions: ->",
        &format!("      if {text}:"),
        "        | It holds.",
        "",
    ];
    let analysis = Analysis::new(program.source.to_string() + &lines.join(line_break(&program.source)));
    let start = analysis.source().rfind(&format!("if {text}:")).unwrap_or_default() as u32;
    let end = start + text.len() as u32 + 4;
    let is_its_error = |one: &&tableread_language::Diagnostic| {
        (one.severity == Severity::Error || program.is_flow() && one.severity == Severity::Warning)
            && (start..=end).contains(&one.span.start)
    };
    if let Some(error) = analysis.diagnostics.iter().find(is_its_error) {
        return Err(unreadable(&error.message));
    }
    let first =
        analysis.program.subagents.last().and_then(|rule| analysis.program[rule.instructions].first());
    match first.map(|statement| &statement.kind) {
        Some(StatementKind::If(branches))
            if let Some(condition) = &branches[0].condition
                && condition.span.start > start =>
        {
            let mut is_known = true;
            condition.walk(&mut |part| {
                // In a flow, reading a header or a node's input makes a variable, which the script itself lacks.
                if let ExprKind::Variable(id) = part.kind
                    && program.is_flow()
                {
                    is_known &=
                        program.variables.get(id.0).is_some_and(|own| own.name == analysis.program[id].name);
                }
                is_known &= !matches!(
                    part.kind,
                    ExprKind::Outputs
                        | ExprKind::Name(_)
                        | ExprKind::External(_)
                        | ExprKind::Input(_)
                        | ExprKind::Ellipsis
                        | ExprKind::Dots
                        | ExprKind::Broken
                )
            });
            is_known
                .then(|| condition.clone())
                .ok_or_else(|| unreadable("A rule can read only variables and system variables."))
        }
        _ => Err(unreadable("Write it as you would after `if`.")),
    }
}
