//! New statements, in the forms that Salesforce keeps.

use super::values::empty_value;
use super::{Deed, Lister, Menu, Next, Topic};
use crate::{At, Operation, Path, Site, Slot, Spot, Step};
use tableread_ide::{Resource, Want};
use tableread_language::program::Scalar;
use tableread_language::schema::{Place, Shape, Verb, about_word};
use tableread_language::{Analysis, edits};
use tableread_syntax::Kind;

/// Adds a branch. It cannot be empty, so where it cannot hold prose the user picks its first step.
pub(crate) fn branch(parent: &Site, spot: Spot, head: String) -> Deed {
    match parent.scope.place {
        Place::Instructions | Place::System => insert(&spot, &head, "|"),
        _ => Topic::Add(spot, head).into(),
    }
}

impl Slot {
    /// What `/` offers in prose, after this many lines that are not blank. `None` where no logic can stand.
    pub fn menu(&self, analysis: &Analysis, lines: usize) -> Option<Menu> {
        let (step, parent) = (self.path.steps().last()?.clone(), self.path.parent().find(analysis));
        let is_template = self.path.find(analysis).kind() != Some(Kind::Say);
        parent
            .scope
            .shape
            .place()
            .filter(|_| is_template)
            .map(|_| Menu::add(Spot { parent: parent.path, at: At::Prose(step, lines) }))
    }
}

fn insert(spot: &Spot, head: &str, lines: &str) -> Deed {
    let lines =
        if head.is_empty() { lines.to_owned() } else { format!("{head}\n\t{}", lines.replace('\n', "\n\t")) };
    Operation::Insert(spot.clone(), lines).into()
}

impl Lister<'_> {
    pub(super) fn verbs(&mut self, parent: &Site, spot: &Spot, head: &str) {
        let (place, top) = (parent.scope.place, parent.path.first(1));
        for verb in parent.scope.verbs(place, parent.scope.in_branch || !head.is_empty()) {
            let next = || Topic::Statement(spot.clone(), head.to_owned(), verb).into();
            let (label, deed) = match verb {
                Verb::If if !head.is_empty() => continue,
                Verb::AskFor if top.key() == "start_agent" => continue,
                Verb::Run if top.key() == "connected_subagent" => continue,
                _ if top.key() == "orchestrator" && !parent.is_in_flow() && verb != Verb::Prose => continue,
                Verb::If => ("Conditional", Topic::Test(spot.clone(), "if").into()),
                Verb::Transition => ("Transition", next()),
                Verb::Set => ("Set a variable", next()),
                Verb::Run => ("Run an action", next()),
                Verb::AskFor => ("Ask for a value", next()),
                Verb::Prose if place == Place::Workflow => ("Task", insert(spot, head, "|")),
                Verb::Prose => ("Instructions", prose(parent, spot)),
                Verb::Say => ("Say", insert(spot, head, "say \"\"")),
                Verb::Escalate => ("Escalate", insert(spot, head, verb.word())),
                Verb::EndSession => ("End the session", insert(spot, head, verb.word())),
            };
            self.offer(label, about_word(verb.word()).unwrap_or_default(), deed);
        }
        if matches!(spot.at, At::Prose(..)) && place == Place::Instructions && !parent.is_in_flow() {
            self.elsewhere(parent, &top);
        }
    }

    /// What `/` reaches beyond the caret.
    fn elsewhere(&mut self, parent: &Site, top: &Path) {
        let conditional = parent.parent();
        if parent.kind() == Some(Kind::Branch) {
            let end = Spot::end(conditional.path.clone());
            self.offer(
                "Else if",
                "Another test, for when those above fail.",
                Topic::Test(end.clone(), "else if").into(),
            );
            if conditional.children().last().is_some_and(|last| !last.text().starts_with("else:")) {
                self.offer("Else", "For when every test fails.", branch(&conditional, end, "else:".into()));
            }
        }
        let add = |keys: &[&str]| Menu::add(Spot::end(top.below(keys))).into();
        if top.find(self.analysis).scope.shape.field("after_reasoning").is_some() {
            self.offer(
                "After reasoning",
                "A step for once the model has replied.",
                add(&["after_reasoning"]),
            );
        }
        self.offer(
            "Add action for reasoning",
            "Something that the model may choose to do.",
            add(&["reasoning", "actions"]),
        );
        self.offer(
            "Model override",
            "The model that this subagent uses.",
            Topic::Setting(top.below(&["model_config", "model"])).into(),
        );
    }

    pub(super) fn statement(&mut self, spot: &Spot, head: &str, verb: Verb) {
        let parent = spot.parent.find(self.analysis);
        // Directly under a reasoning action, Salesforce drops a transition (R31).
        let needs_branch =
            verb == Verb::Transition && head.is_empty() && matches!(parent.scope.shape, Shape::Tool);
        let head = if needs_branch { "if True:" } else { head };
        let want = match verb {
            Verb::Transition => Want::Destination,
            Verb::Run => Want::Action,
            _ => Want::Writable,
        };
        self.references(&parent, want, None, &|to| {
            let lines = match verb {
                Verb::Transition => format!("transition to {}", to.reference()),
                Verb::Run => format!("run {}{}", to.reference(), bound_inputs(&parent, to)),
                Verb::AskFor => format!(
                    "ask for {}\n\tinstructions: \"Ask for the {}.\"",
                    to.reference(),
                    to.name.replace('_', " ")
                ),
                _ => format!("set {} = {}", to.reference(), empty_value(to.ty)),
            };
            insert(spot, head, &lines)
        });
    }

    /// A further variable for `setVariables`.
    pub(super) fn capture(&mut self, path: &Path) {
        let site = path.find(self.analysis);
        let mut free = site.scope.resources(Want::Writable);
        free.retain(|variable| site.inputs().iter().all(|bound| bound.path.name() != variable.name));
        let deed = |to: &Resource| {
            insert(&Spot::end(path.clone()), "", &format!("with {} = ...", edits::key(&to.name)))
        };
        self.resources(&free, None, &deed);
        self.newcomer(&site, Want::Writable, None, self.typed, &deed);
    }

    pub(super) fn store(&mut self, path: &Path, output: &str) {
        let site = path.find(self.analysis);
        let outputs = site.scope.resources(Want::Value);
        let declared = outputs.into_iter().find(|one| one.namespace == "outputs" && one.name == output);
        // The result of a flow's tool can be read only once its `run` is over.
        let spot = Spot::beside(path, true).filter(|_| declared.is_none()).unwrap_or(Spot::end(path.clone()));
        let Some(output) = declared.or_else(|| unstored_result(&site)) else { return };
        let deed =
            |to: &Resource| insert(&spot, "", &format!("set {} = {}", to.reference(), output.reference()));
        if self.typed.is_empty() {
            self.newcomer(
                &site,
                Want::Writable,
                output.ty,
                &Path::of(&["variables"]).find(self.analysis).free_name(&output.name.replace('.', "_")),
                &deed,
            );
        }
        self.references(&site, Want::Writable, output.ty, &deed);
    }
}

/// The output of the executor whose last `run` this is, unless a later step reads it.
pub(crate) fn unstored_result(run: &Site) -> Option<Resource> {
    let name = format!("{}.output", run.path.first(1).name());
    let result =
        Resource { namespace: "executor", name, about: String::new(), ty: Some(Scalar::Object.into()) };
    let mut later = std::iter::successors(run.scope.line?.next_sibling(), |line| line.next_sibling());
    let is_free = later.all(|line| line.kind() != Kind::Run && !line.text().contains(&result.reference()));
    (is_free && run.scope.place == Place::Steps).then_some(result)
}

/// Prose next to prose is one text, so there it only needs the caret.
fn prose(parent: &Site, spot: &Spot) -> Deed {
    let lines = parent.children();
    let step = match (&spot.at, lines.last()) {
        (At::Prose(step, _), _) => Some(step.clone()),
        (_, Some(last)) if matches!(last.kind(), Some(Kind::Template | Kind::String)) => {
            last.path.steps().last().cloned()
        }
        _ if parent.scope.place == Place::Instructions && !parent.scope.in_branch => {
            Some(Step::Line(lines.len()))
        }
        _ => None,
    };
    step.map_or_else(|| insert(spot, "", "|"), |step| Next::Show(parent.path.then(step)).into())
}

/// No model fills the inputs of a `run`, so each starts as the variable of its name, or empty.
pub(crate) fn bound_inputs(parent: &Site, action: &Resource) -> String {
    let definition = parent.scope.actions().find(|known| known.name == action.name.as_str());
    let inputs = definition
        .iter()
        .flat_map(|action| action.inputs())
        .filter(|input| input.is_required() || parent.is_in_flow());
    let values = parent.scope.resources(Want::Value);
    let lines = inputs.map(|input| {
        let is_namesake = |value: &&Resource| {
            value.namespace != "outputs" && value.name.rsplit('.').next() == Some(&input.name)
        };
        let namesake = values.iter().find(is_namesake).map(Resource::reference);
        format!(
            "\n\twith {} = {}",
            edits::key(&input.name),
            namesake.as_deref().unwrap_or(empty_value(input.ty))
        )
    });
    lines.collect()
}
