//! Scores a subagent's tools against a message, with BM25 over what the script says about each.

use crate::lexicon::{Idea, ideas, idle_ideas};
use crate::roles::Role;
use crate::words::{has_any, plain, spoken, terms};
use rustc_hash::FxHashMap;
use tableread_language::program::{Program, StatementKind, Subagent, SubagentId, Tool, ToolKind};

/// How quickly repeating a word stops helping, and how much a long text is marked down.
const SATURATION: f64 = 3.0;
const LENGTH_PENALTY: f64 = 0.5;

/// How much a word counts, by where it stands.
const IN_NAME: f64 = 3.0;
const IN_DESCRIPTION: f64 = 2.0;
const OF_STOCK: f64 = 0.1;
const IN_RULES: f64 = 1.5;
const IN_ACTIONS: f64 = 0.8;
const IN_INSTRUCTIONS: f64 = 0.3;

const EXCLUDING: &str = "do not use, don t use, never use, not for, does not handle, does not cover, no usar, no uses, no se usa, no utilizar, \
    no es para, no incluye, no aplica, no gestiona, no cubre, no sirve para, nao usar, nao use";

pub(crate) struct Index {
    /// One for each tool, and a last one for the subagent itself.
    documents: Vec<Document>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Term {
    Stem(String),
    Idea(Idea),
}

fn all_terms(text: &str) -> impl Iterator<Item = Term> {
    terms(text).into_iter().map(Term::Stem).chain(ideas(text).into_iter().map(Term::Idea))
}

#[derive(Default)]
struct Document {
    counts: FxHashMap<Term, f64>,
    role: Option<Role>,
    length: f64,
}

impl Document {
    /// A sentence such as "Not for refunds" names what belongs elsewhere, so it is left out.
    fn add_description(&mut self, text: &str, weight: f64) {
        for sentence in
            text.split(['.', ';', '\n', '(']).filter(|sentence| !has_any(&plain(sentence), EXCLUDING))
        {
            self.add(sentence, weight);
        }
    }

    fn add(&mut self, text: &str, weight: f64) {
        for term in all_terms(text) {
            *self.counts.entry(term).or_default() += weight;
            self.length += weight;
        }
    }

    fn add_subagent(&mut self, program: &Program, subagent: &Subagent) {
        // The text of a stock subagent is about conversations, and would match many by chance.
        match self.role {
            Some(Role::OffTopic) => {
                return self.counts =
                    idle_ideas().iter().map(|&idea| (Term::Idea(idea), IN_DESCRIPTION)).collect();
            }
            Some(Role::Ambiguous | Role::Guardrail) => return self.counts.clear(),
            Some(Role::Escalation | Role::Farewell | Role::Greeting) if subagent.actions.is_empty() => {
                self.counts.values_mut().for_each(|count| *count *= OF_STOCK);
                return self.add(subagent.description(), IN_INSTRUCTIONS);
            }
            Some(Role::General) => self.add("hours location contact requirements", IN_ACTIONS),
            _ => {}
        }
        self.add(&spoken(&subagent.name), IN_NAME);
        self.add(subagent.settings.text("label").unwrap_or_default(), IN_DESCRIPTION);
        self.add_description(subagent.description(), IN_DESCRIPTION);
        // What a subagent does shows in its actions, and less clearly in its instructions.
        for action in &program.actions[subagent.actions.clone()] {
            self.add(&spoken(&action.name), IN_ACTIONS);
            self.add(&action.description(), IN_ACTIONS);
        }
        prompts(program, subagent).iter().for_each(|text| self.add_description(text, IN_INSTRUCTIONS));
    }

    fn of_tool(program: &Program, tool: &Tool, instructions: &[String]) -> Self {
        let mut document = Document { role: Role::of_tool(program, tool), ..Document::default() };
        document.add(&spoken(&tool.name).replace("go to ", ""), IN_NAME);
        document.add_description(tool.description.as_deref().unwrap_or_default(), IN_DESCRIPTION);
        for line in
            instructions.iter().flat_map(|text| text.lines()).filter(|line| mentions(line, &tool.name))
        {
            document.add(&line.replace("@actions.", ""), IN_RULES);
        }
        if let Some(destination) = tool.destination() {
            document.add_subagent(program, &program[destination]);
        }
        if let ToolKind::Action(call) = &tool.kind {
            let action = &program[call.action];
            document.add(&spoken(&action.name), IN_DESCRIPTION);
            document.add(&action.description(), IN_DESCRIPTION);
            action.outputs().iter().for_each(|output| document.add(&spoken(&output.name), IN_INSTRUCTIONS));
        }
        program
            .tool_parameters(tool)
            .iter()
            .for_each(|parameter| document.add(&spoken(&parameter.name), IN_ACTIONS));
        document
    }
}

impl Index {
    pub fn new(program: &Program, id: SubagentId) -> Self {
        let subagent = &program[id];
        let instructions = prompts(program, subagent);
        let mut documents: Vec<_> =
            subagent.tools.iter().map(|tool| Document::of_tool(program, tool, &instructions)).collect();
        let mut own = Document { role: Role::of(subagent), ..Document::default() };
        own.add_subagent(program, subagent);
        documents.push(own);
        Index { documents }
    }

    /// For the values that a field may have, each with what the prompt says of it.
    pub fn of_options(names: &[String], passages: &[String]) -> Self {
        let document = |(name, passage): (&String, &String)| {
            let mut document = Document::default();
            document.add(name, IN_NAME);
            document.add(passage, IN_RULES);
            document
        };
        Index { documents: names.iter().zip(passages).map(document).collect() }
    }

    /// The role of a tool or, after the last tool, of the subagent itself.
    pub fn role(&self, tool: usize) -> Option<Role> {
        self.documents[tool].role
    }

    /// The score of each tool, and last that of the subagent itself.
    pub fn scores(&self, message: &str) -> Vec<f64> {
        let count = self.documents.len() as f64;
        let mean_length =
            (self.documents.iter().map(|document| document.length).sum::<f64>() / count).max(1.0);
        let mut scores = vec![0.0; self.documents.len()];
        let mut wanted = Document::default();
        wanted.add(message, 1.0);
        for term in all_terms(message).filter(|term| wanted.counts.remove(term).is_some()) {
            let holders =
                self.documents.iter().filter(|document| document.counts.contains_key(&term)).count() as f64;
            // The square root, unlike the usual logarithm, gives the same bits on every platform.
            let rarity = ((count + 1.0) / (holders + 0.5)).sqrt() - 0.9;
            for (score, document) in scores.iter_mut().zip(&self.documents) {
                let times = document.counts.get(&term).copied().unwrap_or_default();
                let damping =
                    SATURATION * (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * document.length / mean_length);
                *score += rarity * times * (SATURATION + 1.0) / (times + damping);
            }
        }
        scores
    }

    /// The words of `message` that the script uses for a tool.
    pub fn shared_words<'m>(&self, tool: usize, message: &'m str) -> Vec<&'m str> {
        let words = message.split(|letter: char| !letter.is_alphanumeric());
        words
            .filter(|word| all_terms(word).any(|term| self.documents[tool].counts.contains_key(&term)))
            .collect()
    }
}

/// Whether `text` has `name` as a whole word.
pub(crate) fn mentions(text: &str, name: &str) -> bool {
    let is_part = |letter: char| letter.is_alphanumeric() || letter == '_';
    text.match_indices(name)
        .any(|(at, _)| !text[..at].ends_with(is_part) && !text[at + name.len()..].starts_with(is_part))
}

fn prompts(program: &Program, subagent: &Subagent) -> Vec<String> {
    let mut texts = Vec::new();
    program.walk(subagent.instructions, &mut |statement| match &statement.kind {
        StatementKind::Prompt(text) | StatementKind::Ask(_, text) => texts.push(program.unfilled(text)),
        StatementKind::Directive(directive) => texts.push(program.unfilled(&directive.text)),
        _ => {}
    });
    texts
}
