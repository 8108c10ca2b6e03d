//! A page of the canvas as sections of nested blocks.

use crate::Page;
use crate::fragments::{Fragment, code, prose};
use tableread_language::Analysis;
use tableread_language::program::{
    Action, Assignment, Binding, BlockId, Call, Content, Declaration, Duty, Expr, ExprKind, Program,
    Settings, Statement, StatementKind, Subagent, SubagentId, SubagentKind, Tool, ToolKind, title_case,
};
use tableread_syntax::Span;

#[derive(Debug, PartialEq)]
pub struct Section {
    pub title: &'static str,
    /// When the section takes effect.
    pub about: &'static str,
    pub blocks: Vec<Block>,
}

#[derive(Debug, PartialEq)]
pub struct Block {
    pub span: Span,
    pub tone: Tone,
    /// What the block does, in a word or two.
    pub verb: String,
    pub text: Vec<Fragment>,
    /// A description, shown under the text.
    pub note: String,
    pub children: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    /// Happens for certain.
    Logic,
    /// Is up to the model.
    Model,
    Data,
    Dropped,
    Broken,
}

impl Block {
    fn new(span: Span, tone: Tone, verb: impl Into<String>, text: Vec<Fragment>) -> Self {
        Block { span, tone, verb: verb.into(), text, note: String::new(), children: Vec::new() }
    }

    fn with(self, children: Vec<Block>) -> Self {
        Block { children, ..self }
    }

    fn noted(self, note: &str) -> Self {
        Block { note: note.to_owned(), ..self }
    }
}

/// The sections of a page that have anything in them.
pub fn sections(analysis: &Analysis, page: &Page) -> Vec<Section> {
    let (builder, program) = (Builder { analysis, program: &analysis.program }, &analysis.program);
    let section = |blocks| vec![Section { title: "", about: "", blocks }];
    let mut sections = match (page.subagent, page.key.as_str()) {
        (Some(subagent), _) => builder.subagent(&program[subagent]),
        (None, "variables") => {
            section(program.variables.iter().map(|variable| builder.declaration(variable, "")).collect())
        }
        (None, "actions") => section(
            program
                .actions
                .iter()
                .filter(|action| page.span.contains(action.span))
                .map(|action| builder.action(action))
                .collect(),
        ),
        (None, _) => section(
            program
                .settings
                .0
                .iter()
                .filter(|setting| setting.span == page.span)
                .flat_map(|setting| builder.settings(setting.block(), &[]))
                .collect(),
        ),
    };
    sections.retain(|section| !section.blocks.is_empty());
    sections
}

struct Builder<'a> {
    analysis: &'a Analysis,
    program: &'a Program,
}

impl Builder<'_> {
    fn subagent(&self, subagent: &Subagent) -> Vec<Section> {
        let section = |title, about, blocks| Section { title, about, blocks };
        let (instructions, after) = match subagent.kind {
            SubagentKind::Workflow => (("Steps", "Run in order."), ("", "")),
            SubagentKind::Connected => {
                (("", ""), ("After the response", "Runs once the other agent has answered."))
            }
            _ => (
                ("Instructions", "Resolved from the top before every model call."),
                ("After reasoning", "Runs once the model has replied."),
            ),
        };
        let tools = subagent.tools.iter().filter(|_| subagent.kind != SubagentKind::Workflow);
        vec![
            section(
                "Settings",
                "",
                self.settings(&subagent.settings, &["description", "label", "reasoning"]),
            ),
            section("Before reasoning", "Runs each time a turn enters.", self.statements(subagent.before)),
            section(instructions.0, instructions.1, self.statements(subagent.instructions)),
            section(
                "Actions available for reasoning",
                "The model may pick any of these.",
                tools.map(|tool| self.tool(tool)).collect(),
            ),
            section(after.0, after.1, self.statements(subagent.after)),
            section(
                "Action definitions",
                "",
                self.program.actions[subagent.actions.clone()]
                    .iter()
                    .map(|action| self.action(action))
                    .collect(),
            ),
        ]
    }

    fn statements(&self, block: BlockId) -> Vec<Block> {
        self.program[block].iter().flat_map(|statement| self.statement(statement)).collect()
    }

    /// One block, or one for each branch of an `if`.
    fn statement(&self, statement: &Statement) -> Vec<Block> {
        let block = |tone, verb: &str, text| Block::new(statement.span, tone, verb, text);
        let written = || vec![Fragment::Code(self.program.text(statement.span).to_owned())];
        vec![match &statement.kind {
            StatementKind::If(branches) => {
                let blocks = branches.iter().enumerate().map(|(index, branch)| {
                    let verb = if index == 0 {
                        "If"
                    } else if branch.condition.is_some() {
                        "Else if"
                    } else {
                        "Else"
                    };
                    let test = branch.condition.as_ref();
                    let tone = if test.is_some_and(|test| matches!(test.kind, ExprKind::Broken)) {
                        Tone::Broken
                    } else {
                        Tone::Logic
                    };
                    Block::new(
                        branch.span,
                        tone,
                        verb,
                        test.map(|test| code(self.analysis, test.span)).unwrap_or_default(),
                    )
                    .with(self.statements(branch.body))
                });
                return blocks.collect();
            }
            StatementKind::Prompt(text) => block(Tone::Model, "", prose(self.analysis, text)),
            StatementKind::Set(assignment) => self.assignment(assignment),
            StatementKind::Run(call) => {
                block(Tone::Logic, "Run", self.action_chip(call)).with(self.call(call))
            }
            StatementKind::Transition(target) => block(Tone::Logic, "Go to", self.subagent_chip(*target)),
            StatementKind::Ask(variable, text) => {
                block(Tone::Model, "Ask for", chip("variables", &self.program[*variable].name))
                    .noted(&self.program.unfilled(text))
            }
            StatementKind::Step(name) => block(Tone::Data, "Step", vec![Fragment::Text(title_case(name))]),
            StatementKind::Directive(directive) => match directive.duty {
                Duty::Say => block(Tone::Model, "Say", prose(self.analysis, &directive.text)),
                Duty::Do => block(Tone::Model, "Do", prose(self.analysis, &directive.text)),
                Duty::Ask(variable) => {
                    block(Tone::Model, "Ask for", chip("variables", &self.program[variable].name))
                        .noted(&self.program.unfilled(&directive.text))
                }
            },
            StatementKind::Escalate => {
                block(Tone::Logic, "Escalate", vec![Fragment::Text("to a person".into())])
            }
            StatementKind::EndSession => {
                block(Tone::Logic, "End", vec![Fragment::Text("the session".into())])
            }
            StatementKind::Dropped => {
                block(Tone::Dropped, "Dropped", written()).noted("Salesforce leaves this out.")
            }
            StatementKind::Broken => block(Tone::Broken, "Error", written()),
        }]
    }

    fn assignment(&self, assignment: &Assignment) -> Block {
        self.bound(
            assignment.span,
            "Set",
            chip("variables", &self.program[assignment.variable].name),
            &assignment.value,
        )
    }

    fn binding(&self, binding: &Binding) -> Block {
        self.bound(binding.span, "With", vec![Fragment::Code(binding.name.to_string())], &binding.value)
    }

    fn bound(&self, span: Span, verb: &str, mut text: Vec<Fragment>, value: &Expr) -> Block {
        if matches!(value.kind, ExprKind::Ellipsis) {
            text.push(Fragment::Text(" from the conversation".into()));
            return Block::new(span, Tone::Model, verb, text);
        }
        text.push(Fragment::Code(" = ".into()));
        text.extend(code(self.analysis, value.span));
        Block::new(span, Tone::Logic, verb, text)
    }

    fn call(&self, call: &Call) -> Vec<Block> {
        call.inputs
            .iter()
            .map(|input| self.binding(input))
            .chain(call.updates.iter().map(|update| self.assignment(update)))
            .collect()
    }

    fn tool(&self, tool: &Tool) -> Block {
        let words = |text: &str| vec![Fragment::Text(text.to_owned())];
        let (tone, (lead, mut target)) = match &tool.kind {
            ToolKind::Broken => (Tone::Broken, ("has an error", Vec::new())),
            kind => (
                Tone::Model,
                match kind {
                    ToolKind::Action(call) => ("runs ", self.action_chip(call)),
                    ToolKind::Transition(target) => ("goes to ", self.subagent_chip(*target)),
                    ToolKind::Delegate(target, _) => ("consults ", self.subagent_chip(*target)),
                    ToolKind::SetVariables(_) => ("sets variables", Vec::new()),
                    ToolKind::Escalate => ("escalates to a person", Vec::new()),
                    ToolKind::EndSession => ("ends the session", Vec::new()),
                    ToolKind::Skill(_) => ("loads a skill", Vec::new()),
                    _ => ("stops asking", Vec::new()),
                },
            ),
        };
        target.splice(0..0, words(lead));
        let guard = tool
            .guard
            .iter()
            .map(|guard| Block::new(guard.span, Tone::Logic, "Only when", code(self.analysis, guard.span)));
        let renders = tool.renders.iter().map(|render| {
            let text = words(&format!("as {} on {}", render.format, render.connection));
            Block::new(render.span, Tone::Logic, "Show", text)
                .with(render.inputs.iter().map(|input| self.binding(input)).collect())
        });
        let children = guard
            .chain(tool.inputs().iter().map(|input| self.binding(input)))
            .chain(tool.assignments().iter().map(|update| self.assignment(update)))
            .chain(self.statements(tool.follow_ups))
            .chain(renders);
        Block::new(tool.span, tone, tool.name.as_str(), target)
            .noted(tool.description.as_deref().unwrap_or_default())
            .with(children.collect())
    }

    fn action(&self, action: &Action) -> Block {
        let inputs = action.inputs().iter().map(|input| self.declaration(input, "Input"));
        let outputs = action.outputs().iter().map(|output| self.declaration(output, "Output"));
        let target = Fragment::Code(action.settings.text("target").unwrap_or_default().to_owned());
        Block::new(action.span, Tone::Data, action.name.as_str(), vec![target])
            .noted(action.settings.text("description").unwrap_or_default())
            .with(inputs.chain(outputs).collect())
    }

    /// Without a `role`, the name leads.
    fn declaration(&self, declaration: &Declaration, role: &str) -> Block {
        let modifier = declaration.modifier.map(|modifier| modifier.name().to_owned());
        let kind: Vec<_> = modifier.into_iter().chain(declaration.ty.map(|ty| ty.to_string())).collect();
        let name = if role.is_empty() { String::new() } else { format!("{}: ", declaration.name) };
        let mut text = vec![Fragment::Code(name + &kind.join(" "))];
        for (sign, value) in
            [(" = ", declaration.default.as_ref()), (" from ", declaration.settings.value("source"))]
        {
            text.extend(value.into_iter().flat_map(|value| {
                [Fragment::Code(sign.into())].into_iter().chain(code(self.analysis, value.span))
            }));
        }
        let marks = [
            (declaration.is_required(), " · required"),
            (declaration.is_filtered(), " · hidden from the model"),
        ];
        text.extend(
            marks.iter().filter(|(applies, _)| *applies).map(|(_, mark)| Fragment::Text((*mark).into())),
        );
        Block::new(declaration.span, Tone::Data, if role.is_empty() { &declaration.name } else { role }, text)
            .noted(declaration.description())
    }

    fn settings(&self, settings: &Settings, except: &[&str]) -> Vec<Block> {
        let shown = settings.0.iter().filter(|setting| !except.contains(&setting.key.as_str()));
        let blocks = shown.map(|setting| {
            let block = |text| Block::new(setting.span, Tone::Data, setting.key.as_str(), text);
            match &setting.content {
                Content::Value(value) => block(prose(self.analysis, value)),
                Content::Block(inner) => block(Vec::new()).with(self.settings(inner, &[])),
                Content::Items(items) => {
                    block(Vec::new()).with(items.iter().flat_map(|item| self.settings(item, &[])).collect())
                }
                Content::Declarations(declared) => {
                    block(Vec::new()).with(declared.iter().map(|one| self.declaration(one, "")).collect())
                }
                Content::Type(name, inner) => {
                    block(vec![Fragment::Code(name.to_string())]).with(self.settings(inner, &[]))
                }
                Content::Logic(logic) => block(Vec::new()).with(self.statements(*logic)),
            }
        });
        blocks.collect()
    }

    fn action_chip(&self, call: &Call) -> Vec<Fragment> {
        chip("actions", &self.program[call.action].name)
    }

    fn subagent_chip(&self, subagent: SubagentId) -> Vec<Fragment> {
        chip("subagent", &self.program[subagent].name)
    }
}

fn chip(namespace: &str, name: &str) -> Vec<Fragment> {
    vec![Fragment::Chip(namespace.to_owned(), name.to_owned())]
}
