//! Closes every way to an action or a subagent unless a condition holds.

use super::plan::Plan;
use crate::desk::{Desk, Doubt, require};
use crate::reading::{Phrase, Test, Thing};
use tableread_canvas::{Operation, Slot, Syntax};
use tableread_ide::lines_at;
use tableread_language::edits;
use tableread_language::program::{ActionId, Expr, ExprKind, Statement, StatementKind, Tool, ToolKind};
use tableread_syntax::{Edit, Kind, Node, Operator};
use tableread_verify::Rule;

impl Desk<'_> {
    /// What "refunds or cancelling an order" names.
    pub fn targets(&self, phrase: &Phrase) -> Result<Vec<Thing>, Doubt> {
        let is_target = |thing| match thing {
            Thing::Tool(id, index) => self.program[id].tools[index].action().is_none(),
            _ => matches!(thing, Thing::Action(_) | Thing::Subagent(_)),
        };
        // A route is known by where it leads, unless its own name is given.
        let is_route = |thing| match thing {
            Thing::Tool(id, index) => self.program[id].tools[index].destination().is_some(),
            _ => false,
        };
        let one = |words: &Phrase| {
            let is_exact = words.0.iter().any(|word| word.is_code());
            self.resolve(words, "action or subagent", |thing| {
                is_target(thing) && (is_exact || !is_route(thing))
            })
        };
        let parts: Vec<_> = phrase.parts("and|or|nor|,").into_iter().filter(|part| !part.is_idle()).collect();
        let each =
            (parts.len() > 1).then(|| parts.iter().map(one).collect::<Result<Vec<_>, _>>().ok()).flatten();
        each.map_or_else(|| Ok(vec![one(phrase)?]), Ok)
    }

    pub fn gate(&self, plan: &mut Plan, target: Thing, test: &Test) {
        let (program, name) = (self.program, target.name(self.program));
        let promise = Rule { never: target.reference(program), condition: test.fails.clone() };
        if plan.promises.contains(&promise) {
            return;
        }
        plan.promises.push(promise);
        let is_way = |action: Option<ActionId>, destination| match (target, action) {
            // Subagents that define an action of one name mean one action, and so does a rule.
            (Thing::Action(_), Some(action)) => program[action].name == name,
            (Thing::Subagent(id), _) => destination == Some(id),
            _ => false,
        };
        let is_it =
            |tool: &&Tool| tool.span == target.span(program) || is_way(tool.action(), tool.destination());
        for tool in program.tools().filter(|tool| !tool.is_generated).filter(is_it) {
            if tool.guard.as_ref().is_some_and(|guard| self.implies(guard, &test.fails)) {
                plan.objection = Some(format!(
                    "`{}` is offered only when `{}`, so it would never be offered.",
                    tool.name, test.fails
                ));
            }
            plan.edits.extend(self.guard(tool, &test.holds));
        }
        for line in program.statements() {
            let leads_there = match &line.kind {
                StatementKind::Run(call) => is_way(Some(call.action), None),
                StatementKind::Transition(to) => is_way(None, Some(*to)),
                _ => false,
            };
            if leads_there {
                self.enclose(plan, line, &test.holds);
            }
        }
    }

    /// Only the last `available when` counts (R9), so a second condition joins the first.
    pub fn guard(&self, tool: &Tool, condition: &str) -> Option<Edit> {
        if let Some(guard) = &tool.guard {
            return self.joined(guard, condition);
        }
        let node = lines_at(self.analysis, tool.span.start).last()?;
        let above = node.entries().last().map_or(node.head(), |entry| entry.node.span());
        Some(edits::insert_after(
            self.analysis.source(),
            above,
            &format!("{}available when {condition}", edits::inner_indent(node)),
        ))
    }

    fn joined(&self, present: &Expr, condition: &str) -> Option<Edit> {
        (!self.implies(present, condition))
            .then(|| Edit::new(present.span, Test::both(self.program.text(present.span), condition)))
    }

    /// As far as the text shows it.
    pub fn implies(&self, present: &Expr, condition: &str) -> bool {
        let text = self.program.text(present.span);
        match &present.kind {
            _ if text == condition || text.strip_suffix(" == True") == Some(condition) => true,
            ExprKind::Binary(Operator::And, sides) => sides.iter().any(|side| self.implies(side, condition)),
            _ => false,
        }
    }

    /// Puts a line under a condition. Only under a reasoning action can one `if` hold another (R30).
    fn enclose(&self, plan: &mut Plan, line: &Statement, condition: &str) {
        let around: Vec<Node> = lines_at(self.analysis, line.span.start).collect();
        let branch = around.iter().rev().find(|node| node.kind() == Kind::Branch);
        let branches = self.program.statements().filter_map(|one| {
            if let StatementKind::If(branches) = &one.kind { Some(branches) } else { None }
        });
        let own =
            branch.and_then(|node| branches.flatten().find(|branch| branch.span.start == node.span().start));
        let test = own.and_then(|branch| branch.condition.as_ref());
        let is_under_tool = self.program.tools().any(|tool| tool.span.contains(line.span));
        let is_alone = own.is_some_and(|own| self.program[own.body].len() == 1)
            && branch.is_some_and(|node| node.next_sibling().is_none());
        match test {
            Some(test) if self.implies(test, condition) => {}
            Some(test) if is_alone => plan.edits.extend(self.joined(test, condition)),
            _ if branch.is_none() || is_under_tool => {
                plan.edits.push(edits::wrap(self.analysis.source(), line.span, &format!("if {condition}:")))
            }
            _ => plan.note(format!(
                "Line {} also leads there, inside an `if` that cannot hold another. That way stays open.",
                self.analysis.line(line.span)
            )),
        }
    }

    /// Says so if the model can set what a gate reads, and so open it.
    pub fn warn_if_open(&self, plan: &mut Plan, test: &Test) {
        let setters = self.program.tools().filter(|tool| matches!(tool.kind, ToolKind::SetVariables(_)));
        let mut sets = setters
            .flat_map(|tool| tool.assignments().iter().map(move |set| (tool, Thing::Variable(set.variable))));
        if let Some((tool, variable)) = sets.find(|(_, variable)| test.reads.contains(variable)) {
            plan.loophole = Some(format!(
                "The model can set `{}` by itself, with `{}`.",
                variable.name(self.program),
                tool.name
            ));
        }
    }
}

/// "Ask for confirmation before a refund".
pub fn confirmation(desk: &Desk, phrase: Phrase) -> Result<Plan, Doubt> {
    let mut phrase = phrase.curt();
    require(!phrase.has("$verify|$not|$if|without|remove") && phrase.has("before|first|require*|needs"))?;
    require(
        phrase.take_all("confirmation|confirm|confirms|confirmed|are sure|double check|permission|consent")
            > 0,
    )?;
    let words = phrase.without("before|first|require*|ask*|explicit*|agree*");
    let action = desk.resolve(&words, "action", |thing| matches!(thing, Thing::Action(_)))?;
    let mut plan = Plan::new(format!("Ask the user to confirm `{}`", action.name(desk.program)));
    let path = desk.path(action.span(desk.program)).below(&["require_user_confirmation"]);
    plan.operations.push(Operation::Write(Slot::new(path, Syntax::Code), "True".into()));
    plan.note("This asks the model to check with the user. It is no gate: the runtime does not enforce it.");
    Ok(plan)
}
