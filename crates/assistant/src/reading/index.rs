//! Everything in a script that a request can name, with the words that the script has for it.

use super::vocabulary::SYNONYMS;
use super::word::stems;
use std::collections::{HashMap, HashSet};
use tableread_language::program::{ActionId, Declaration, Expr, ExprKind, Program, SubagentId, VariableId};
use tableread_mock::{Idea, ideas, spoken};
use tableread_syntax::{Span, shortened};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    Subagent(SubagentId),
    Action(ActionId),
    Tool(SubagentId, usize),
    Variable(VariableId),
    /// One that no variable keeps.
    Output(ActionId, usize),
}

pub struct Entry {
    pub thing: Thing,
    pub owner: Option<SubagentId>,
    /// Its own name first, then its label and the names of what stands for it.
    pub names: Vec<String>,
    pub name_stems: Vec<Vec<String>>,
    pub about: HashSet<String>,
    /// The words of what is around it, which may come with its name.
    pub near: HashSet<String>,
    pub ideas: [Vec<Idea>; 2],
    /// The texts that it is known to hold.
    pub values: Vec<String>,
}

pub struct Index {
    pub entries: Vec<Entry>,
    /// The words with which the agent describes itself, which any name may come with.
    pub setting: HashSet<String>,
    /// All the script's words. None of them is a misspelling.
    pub spelt: HashSet<String>,
}

/// An agent says what it is in its first sentences. Later ones have words for everything.
const ROLE_LENGTH: usize = 160;

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// What other parts of the script say of a thing.
#[derive(Default)]
struct Hearsay {
    names: Vec<String>,
    about: String,
    near: String,
    values: Vec<String>,
}

impl Index {
    pub fn new(program: &Program) -> Index {
        let (mut hearsay, kept) = hearsay(program);
        let mut entries = Vec::new();
        let mut add = |thing: Thing, owner: Option<SubagentId>, label: Option<&str>, about: &str| {
            let Hearsay { names: others, about: more, near, mut values } =
                hearsay.remove(&thing).unwrap_or_default();
            let own = [thing.name(program)].into_iter().chain(label).map(String::from);
            let (names, about): (Vec<_>, _) = (own.chain(others).collect(), [about, &more].join(" "));
            if thing.declaration(program).is_some() {
                values.extend(listed(&about));
                values.extend(
                    WEEKDAYS.map(String::from).into_iter().filter(|_| spoken(&names[0]).ends_with("day")),
                );
            }
            let mut known: HashSet<_> = stems(&about).into_iter().collect();
            let own = stems(&names[0]);
            let synonyms = SYNONYMS.map(stems).into_iter().filter(|line| {
                !matches!(thing, Thing::Output(..))
                    && line.iter().any(|word| known.contains(word) || own.contains(word))
            });
            known.extend(synonyms.flatten().collect::<Vec<_>>());
            let home =
                owner.map(|id| [&program[id].name, program[id].description()].join(" ")).unwrap_or_default();
            entries.push(Entry {
                near: stems(&[near, home].join(" ")).into_iter().collect(),
                name_stems: names.iter().map(|name| stems(name)).collect(),
                ideas: [ideas(&spoken(&names.join(" "))), ideas(&about)],
                about: known,
                thing,
                owner,
                names,
                values,
            });
        };
        let mut owners = vec![None; program.actions.len()];
        for (id, subagent) in program.subagents.iter().enumerate().map(|(id, one)| (SubagentId(id), one)) {
            owners[subagent.actions.clone()].fill(Some(id));
            add(Thing::Subagent(id), Some(id), subagent.settings.text("label"), subagent.description());
            for (index, tool) in subagent.tools.iter().enumerate().filter(|(_, tool)| !tool.is_generated) {
                add(Thing::Tool(id, index), Some(id), None, tool.description.as_deref().unwrap_or_default());
            }
        }
        for (id, action) in program.actions.iter().enumerate().map(|(id, one)| (ActionId(id), one)) {
            let fields = action.inputs().iter().chain(action.outputs()).map(|field| field.name.as_str());
            let about = [&*action.description()].into_iter().chain(fields).collect::<Vec<_>>().join(" ");
            add(Thing::Action(id), owners[id.0], action.settings.text("label"), &about);
            for (index, output) in action.outputs().iter().enumerate() {
                if !kept.contains(&Thing::Output(id, index)) {
                    add(Thing::Output(id, index), owners[id.0], None, output.description());
                }
            }
        }
        for (id, variable) in program.variables.iter().enumerate() {
            add(
                Thing::Variable(VariableId(id)),
                None,
                variable.settings.text("label").or(variable.name.rsplit_once('.').map(|(_, field)| field)),
                variable.description(),
            );
        }
        let config = program.settings.block("config");
        let role = program
            .settings
            .block("system")
            .get("instructions")
            .map(|entry| shortened(program.text(entry.span), ROLE_LENGTH));
        let welcome = program.message("welcome").map(|text| shortened(program.text(text.span), ROLE_LENGTH));
        let own = [
            program.label().map(String::from),
            config.text("description").map(|text| shortened(text, ROLE_LENGTH)),
            role,
            welcome,
        ];
        let spelt = stems(&program.source).into_iter().collect();
        Index { entries, setting: own.iter().flatten().flat_map(|text| stems(text)).collect(), spelt }
    }
}

/// Also gives the outputs that are kept in variables.
fn hearsay(program: &Program) -> (HashMap<Thing, Hearsay>, HashSet<Thing>) {
    let (mut all, mut kept) = (HashMap::<Thing, Hearsay>::new(), HashSet::new());
    for (tool, action) in program.tools().filter_map(|tool| Some((tool, tool.action()?))) {
        let action = all.entry(Thing::Action(action)).or_default();
        action.names.push(tool.name.to_string());
        action.about += &format!(" {}", tool.description.as_deref().unwrap_or_default());
    }
    for (call, update) in
        program.calls().flat_map(|call| call.updates.iter().map(move |update| (call, update)))
    {
        let outputs = program[call.action].outputs();
        let near = &mut all.entry(Thing::Variable(update.variable)).or_default().near;
        *near += &format!(" {} {}", program[call.action].name, program[call.action].description());
        if let ExprKind::Member(_, name) = &update.value.kind
            && let Some(index) = outputs.iter().position(|output| output.name == *name)
        {
            kept.insert(Thing::Output(call.action, index));
            let variable = all.entry(Thing::Variable(update.variable)).or_default();
            variable.names.push(name.to_string());
            variable.about += &format!(" {}", outputs[index].description());
        }
    }
    let mut note = |variable, value: &Expr| {
        let text = value.as_str().filter(|text| !text.is_empty()).map(String::from);
        all.entry(Thing::Variable(variable)).or_default().values.extend(text);
    };
    program.statements().flat_map(|line| line.assignments()).for_each(|set| note(set.variable, &set.value));
    for expression in program.expressions() {
        expression.walk(&mut |part| {
            if let ExprKind::Binary(operator, sides) = &part.kind
                && let (true, ExprKind::Variable(variable)) = (operator.is_comparison(), &sides[0].kind)
            {
                note(*variable, &sides[1]);
            }
        });
    }
    (all, kept)
}

/// The choices in a description such as "The sky (sunny, cloudy, wet)".
fn listed(about: &str) -> impl Iterator<Item = String> {
    let lists = about.split('(').skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    lists
        .filter(|list| list.contains(','))
        .flat_map(|list| list.split(','))
        .map(|value| value.trim().to_owned())
}

impl Thing {
    pub fn name(self, program: &Program) -> &str {
        match self {
            Thing::Subagent(id) => &program[id].name,
            Thing::Action(id) => &program[id].name,
            Thing::Tool(id, index) => &program[id].tools[index].name,
            Thing::Variable(id) => &program[id].name,
            Thing::Output(id, index) => &program[id].outputs()[index].name,
        }
    }

    pub fn span(self, program: &Program) -> Span {
        match self {
            Thing::Subagent(id) => program[id].span,
            Thing::Action(id) => program[id].span,
            Thing::Tool(id, index) => program[id].tools[index].span,
            Thing::Variable(id) => program[id].span,
            Thing::Output(id, index) => program[id].outputs()[index].span,
        }
    }

    pub fn declaration(self, program: &Program) -> Option<&Declaration> {
        match self {
            Thing::Variable(id) => Some(&program[id]),
            Thing::Output(id, index) => Some(&program[id].outputs()[index]),
            _ => None,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Thing::Subagent(_) => "subagent",
            Thing::Action(_) => "action",
            Thing::Tool(..) => "reasoning action",
            Thing::Variable(_) => "variable",
            Thing::Output(..) => "output",
        }
    }

    /// How logic reads its value. In a flow, that is by the node that it comes from.
    pub fn code(self, program: &Program) -> String {
        let name = self.name(program);
        let Some((node, _)) = name.split_once('.').filter(|_| program.is_flow()) else {
            return format!("@variables.{name}");
        };
        let keyword = program.subagents.iter().find(|own| own.name == node).map(|own| own.keyword.name());
        keyword.map_or(format!("@{name}"), |keyword| format!("@{keyword}.{name}"))
    }

    /// What a request can call it, beyond doubt.
    pub fn reference(self, program: &Program) -> String {
        let namespace = match self {
            Thing::Subagent(_) => "subagent",
            Thing::Action(_) | Thing::Tool(..) => "actions",
            Thing::Variable(_) => "variables",
            Thing::Output(..) => "outputs",
        };
        format!("@{namespace}.{}", self.name(program))
    }
}
