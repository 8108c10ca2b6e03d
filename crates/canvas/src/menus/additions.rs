//! New entries: settings, variables, subagents, actions and reasoning actions.

use super::references::USUAL_TYPES;
use super::values::empty_default;
use super::{Deed, Lister, Next, Topic};
use crate::draw::{is_inlined, title};
use crate::flow::entry_lines;
use crate::{Link, Operation, Path, Site, Spot, Step, pages};
use tableread_ide::{Want, as_name};
use tableread_language::program::{Keyword, Type, title_case};
use tableread_language::schema::{Field, Shape, UTILITIES};
use tableread_language::{edits, is_goal_based, is_storable_name};
use tableread_syntax::quote;

const FIRST_LINES: &str = "config:\n\tdeveloper_name: \"New_Agent\"\n\nsystem:\n\tinstructions: \"You are a helpful assistant.\"\n\tmessages:\n\
    \t\twelcome: \"Hello! How can I help?\"\n\t\terror: \"Something went wrong. Please try again.\"\n\n\
    start_agent router:\n\tdescription: \"Sends each message to the right subagent\"\n\treasoning:\n\t\tinstructions: ->\n\
    \t\t\t| Choose the subagent that fits the request.";

/// Blocks that only a goal-based agent can have.
const GOAL_BASED: [&str; 4] = ["bundles", "workflows", "trigger", "actions"];

impl Deed {
    /// Makes the least that is a valid agent.
    pub fn start() -> Deed {
        Deed {
            next: Some(Next::Open(Path::of(&["config"]))),
            ..Operation::Insert(Spot::end(Path::default()), FIRST_LINES.into()).into()
        }
    }
}

/// The entries that a form does not show until they are asked for.
pub(crate) fn missing_fields<'a>(site: &Site<'a>) -> Vec<Site<'a>> {
    let (children, mut missing) = (site.children(), Vec::new());
    let is_top = site.path.steps().is_empty();
    for field in site.scope.fields().filter(|field| !field.key.ends_with('*')) {
        let present = children.iter().find(|child| child.path.key() == field.key);
        let entry = present.cloned().unwrap_or_else(|| site.absent(Step::key(field.key)));
        let is_barred = GOAL_BASED.contains(&field.key)
            && (is_top || field.key == "bundles")
            && !is_goal_based(&site.scope.analysis.program)
            && !site.is_in_flow();
        if is_inlined(&entry) {
            missing.extend(missing_fields(&entry));
        } else if field.key == "step" && site.scope.line.is_some_and(|line| line.field("steps").is_none())
            || !(entry.exists()
                || field.is_usual
                || field.is_named()
                || field.key == "steps"
                || is_barred
                || field.is_outdated)
        {
            missing.push(site.absent(Step::key(field.key)));
        }
    }
    missing
}

impl Lister<'_> {
    pub(super) fn additions(&mut self, spot: &Spot, head: &str) {
        let site = spot.parent.find(self.analysis);
        match (site.scope.shape, site.scope.shape.fields()) {
            (shape, _) if shape.place().is_some() => self.verbs(&site, spot, head),
            (Shape::Declarations(_), _) => self.naming(&spot.parent, "*"),
            (_, [Field { shape: Shape::Tool, .. }]) if site.is_in_flow() => {
                self.offer(
                    "Define a new inline subagent",
                    "An agent that this one may call.",
                    Topic::Name(spot.parent.parent().parent(), "subagent").into(),
                );
                self.tool(&spot.parent, "", Want::Action)
            }
            (_, [Field { shape: Shape::Tool, .. }]) => self.tools(&spot.parent),
            (_, [Field { key: "*", .. }]) => self.naming(&spot.parent, "*"),
            _ if spot.parent.steps().is_empty() && site.is_in_flow() => {
                Link::usual(self.analysis, &spot.parent).iter().for_each(|link| self.activities(link));
                for (label, key) in
                    [("Variable", "variables"), ("Action", "actions"), ("Model connection", "llm")]
                {
                    let about = site.scope.shape.field(key).map_or("", |field| field.about);
                    self.offer(label, about, Topic::Name(Path::of(&[key]), "*").into());
                }
            }
            _ if spot.parent.steps().is_empty() => self.parts(&site),
            _ => self.settings(&site),
        }
    }

    pub(super) fn settings(&mut self, site: &Site) {
        for entry in missing_fields(site) {
            let Some(field) = entry.scope.field else { continue };
            let deed = if field.is_named() {
                Topic::Name(site.path.clone(), field.key).into()
            } else {
                Next::Show(entry.path.clone()).into()
            };
            self.offer(&title(&entry), field.about, deed);
        }
    }

    fn parts(&mut self, root: &Site) {
        let named = |list: &mut Self, label, key| {
            list.offer(
                label,
                root.scope.shape.field(key).map_or("", |field| field.about),
                Topic::Name(Path::default(), key).into(),
            );
        };
        if self.analysis.program.start.is_none() {
            named(
                self,
                "Router",
                if is_goal_based(&self.analysis.program) { "orchestrator" } else { "start_agent" },
            );
        }
        named(self, "Subagent", "subagent");
        self.offer(
            "Variable",
            "Something to remember during a conversation.",
            Topic::Name(Path::of(&["variables"]), "*").into(),
        );
        self.offer("Action", "A flow, an Apex class or a prompt template.", Topic::Owner.into());
        for (label, key) in [
            ("Connection", "connection"),
            ("Workflow", "workflow"),
            ("Connected subagent", "connected_subagent"),
        ] {
            named(self, label, key);
        }
        if root.scope.line.is_some_and(|line| line.field("modality").is_none()) {
            self.offer(
                "Voice",
                "How the agent listens and speaks.",
                Next::Show(root.path.then(Step::named("modality", "voice"))).into(),
            );
        }
        self.settings(root);
    }

    pub(super) fn owners(&mut self) {
        for page in pages(self.analysis).iter().filter(|page| {
            self.analysis
                .program
                .dialect
                .keyword(page.path.key())
                .is_some_and(|keyword| keyword != Keyword::Connected)
        }) {
            self.offer(&page.title, "", Topic::Name(page.path.below(&["actions"]), "*").into());
        }
    }

    pub(super) fn naming(&mut self, parent: &Path, key: &str) {
        let site = parent.find(self.analysis);
        let (field, insert) = (site.scope.shape.field(key), |lines: String| {
            Deed::from(Operation::Insert(Spot::end(parent.clone()), lines))
        });
        let (shape, is_named) = (site.scope.shape.entry(key, None), field.is_some_and(Field::is_named));
        let children = site.children();
        let is_free = |name: &str| {
            children.iter().all(|child| child.path.name() != name || is_named && child.path.key() == name)
        };
        let connection = |name: &str| insert(format!("{key} {name}:\n\tadaptive_response_allowed: False"));
        for name in field.iter().flat_map(|field| field.suggestions()).filter(|name| is_free(name)) {
            self.offer(name, "", connection(name));
        }
        if matches!(shape, Shape::Reference) || parent.key() == "response_actions" {
            let member = |to: &tableread_ide::Resource| {
                insert(format!("{}: {}", site.free_name(&to.name), to.reference()))
            };
            return self.references(&site, Want::Setting, None, &member);
        }
        let name = if is_named { as_name(self.typed).to_ascii_lowercase() } else { as_name(self.typed) };
        let is_parameter = matches!(shape, Shape::Declaration(_)) && parent.key() != "variables";
        if !is_free(&name) || !(is_storable_name(&name) || is_parameter && !name.is_empty()) {
            return;
        }
        let (label, written) = (format!("Create {name}"), edits::key(&name));
        let mut deed = match shape {
            Shape::Declaration(_) => {
                for ty in USUAL_TYPES.map(Type::from) {
                    self.add(
                        &label,
                        &ty.to_string(),
                        insert(if is_parameter {
                            format!("{written}: {ty}")
                        } else {
                            variable_lines(&name, ty)
                        }),
                    );
                }
                return;
            }
            _ if site.is_in_flow() => insert(entry_lines(parent, &name)),
            _ if Keyword::named(key).is_some() => insert(subagent_lines(key, &name, self.typed)),
            Shape::Named(_) => connection(&name),
            Shape::Logic(_) => insert(format!("{key} {name}: ->\n\t|")),
            _ if parent.key() == "actions" => insert(action_lines(&name)),
            Shape::Block(fields) => {
                let texts =
                    fields.iter().filter(|field| field.is_usual && !matches!(field.shape, Shape::Reference));
                insert(
                    texts.fold(format!("{written}:"), |lines, field| {
                        format!("{lines}\n\t{}: \"\"", field.key)
                    }),
                )
            }
            Shape::Declarations(_) => insert(format!("{written}:\n\tvalue: string")),
            _ => insert(format!("{written}: \"\"")),
        };
        // Nothing could reach a new subagent without a route to it.
        let router = children.iter().find(|child| child.path.key() == "start_agent");
        if let Some(router) = router.filter(|_| matches!(key, "subagent" | "workflow")) {
            let tools = router.path.below(&["reasoning", "actions"]);
            let line = format!(
                "{}: @utils.transition to @{key}.{name}",
                tools.find(self.analysis).free_name(&format!("go_to_{name}"))
            );
            deed.operations.push(Operation::Insert(Spot::end(tools), line));
        }
        self.add(&label, "", deed);
    }

    fn tools(&mut self, parent: &Path) {
        let [(_, transition), (_, stores), (_, escalate), (_, end)] = UTILITIES;
        let next = |lead, want| Deed::from(Topic::Tool(parent.clone(), lead, want));
        let utility = |name| {
            let line = format!("{}: @utils.{name}", parent.find(self.analysis).free_name(name));
            Deed::from(Operation::Insert(Spot::end(parent.clone()), line))
        };
        for (label, about, deed) in [
            ("Run an action", "Lets the model run an action, and fill its inputs.", next("", Want::Action)),
            ("Transition", transition, next("@utils.transition to ", Want::Destination)),
            ("Set variables", stores, next("@utils.setVariables", Want::Writable)),
            (
                "Delegate",
                "Lets the model consult a subagent, and then carry on here.",
                next("", Want::Destination),
            ),
            ("Escalate", escalate, utility("escalate")),
            ("End the session", end, utility("end_session")),
        ] {
            if parent.first(1).key() != "orchestrator" || !matches!(label, "Transition" | "Delegate") {
                self.offer(label, about, deed);
            }
        }
    }

    pub(super) fn tool(&mut self, parent: &Path, lead: &str, want: Want) {
        let site = parent.find(self.analysis);
        self.references(&site, want, None, &|to| {
            let open = |name: &str| format!("\n\twith {} = ...", edits::key(name));
            let (name, rest) = match want {
                Want::Writable => (format!("set_{}", to.name), open(&to.name)),
                Want::Action => {
                    let inputs = site
                        .scope
                        .actions()
                        .find(|action| action.name == to.name.as_str())
                        .map_or(&[][..], |action| action.inputs());
                    let open = inputs
                        .iter()
                        .filter(|input| input.default.is_none() && !site.is_in_flow())
                        .map(|input| open(&input.name));
                    (to.name.clone(), to.reference() + &open.collect::<String>())
                }
                _ if lead.is_empty() => (format!("ask_{}", to.name), to.reference()),
                _ => (format!("go_to_{}", to.name), to.reference()),
            };
            // A workflow can be entered, but not consulted.
            let lead = if to.namespace == "workflow" { "@utils.transition to " } else { lead };
            Operation::Insert(
                Spot::end(parent.clone()),
                format!("{}: {lead}{rest}", edits::key(&site.free_name(&name))),
            )
            .into()
        });
    }
}

/// `words` become the label, if the name does not give them back.
pub(super) fn subagent_lines(key: &str, name: &str, words: &str) -> String {
    let is_derived = words == name || title_case(name).eq_ignore_ascii_case(words);
    let label = if is_derived { String::new() } else { format!("\n\tlabel: {}", quote(words)) };
    let rest = match key {
        "connected_subagent" => format!("\n\ttarget: \"agent://{name}\""),
        "orchestrator" => return format!("{key} {name}:\n\treasoning:\n\t\tinstructions: ->\n\t\t\t|"),
        "workflow" => "\n\tsteps: ->\n\t\t| Help the user.".into(),
        _ => String::new(),
    };
    format!("{key} {name}:{label}\n\tdescription: {}{rest}", quote(&title_case(name)))
}

pub(super) fn action_lines(name: &str) -> String {
    format!("{}:\n\ttarget: \"flow://{name}\"", edits::key(name))
}

pub(super) fn variable_lines(name: &str, ty: Type) -> String {
    let default = empty_default(ty).map(|value| format!(" = {value}")).unwrap_or_default();
    format!("{}: mutable {ty}{default}", edits::key(name))
}
