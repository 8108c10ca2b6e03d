//! The text of new blocks. Each is valid as it is, and runs.

use super::Link;
use super::links::{reference, transition};
use crate::menus::{Topic, bound_inputs};
use crate::{Deed, Next, Operation, Path, Site, Spot, Step};
use tableread_ide::Resource;
use tableread_language::Analysis;
use tableread_language::edits;
use tableread_syntax::quote;

/// What can be added to a flow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Agent,
    Tool,
    Python,
    Router,
    Generator,
    Message,
}

impl Activity {
    pub const ALL: [(Activity, &str, &str); 6] = [
        (Activity::Agent, "Agent", "A model that calls its tools and subagents as it sees fit."),
        (Activity::Tool, "Tool", "Runs an MCP tool or another agent, for certain."),
        (Activity::Python, "Python", "Runs your code on its inputs."),
        (Activity::Router, "Router", "Takes one way or another, by a test."),
        (Activity::Generator, "Generator", "One call to a model, with no tools."),
        (Activity::Message, "Message", "Tells the user something, or asks and waits."),
    ];

    /// Adds one on `link`. A tool first asks for its action, and a router for its test.
    pub fn add(self, analysis: &Analysis, link: &Link) -> Deed {
        let message = format!("@request.{}", Resource::MESSAGE);
        let (key, name, lines) = match self {
            Activity::Tool => return Topic::ToolBlock(link.clone()).into(),
            Activity::Router => return Topic::RouterBlock(link.clone()).into(),
            Activity::Python => {
                let name = Path::of(&["actions"])
                    .find(analysis)
                    .free_name(&Site::root(analysis).free_name("python_block"));
                let mut deed = link.add_tool(analysis, &name, &format!("\n\twith text = {message}"));
                let lines = format!(
                    "{name}:\n\tkind: \"python\"\n\tinputs:\n\t\ttext: string{PYTHON_OUTPUTS}{PYTHON_CODE}"
                );
                deed.operations.push(Operation::Insert(Spot::end(Path::of(&["actions"])), lines));
                return deed;
            }
            Activity::Agent => (
                "subagent",
                "agent_block",
                format!("\n\tdescription: \"Handles the request.\"{}", reasoning(&message)),
            ),
            Activity::Generator => {
                ("generator", "generator_block", format!("\n\tprompt: ->\n\t\t| Sum this up: {{!{message}}}"))
            }
            Activity::Message => ("echo", "message_block", status("WORKING", "\"I am working on it.\"")),
        };
        let name = Site::root(analysis).free_name(name);
        let mut deed = link.add(analysis, key, &name, &lines);
        if key != "echo" && !analysis.program.settings.block("config").has("default_llm") {
            let known = analysis.program.settings.block("llm").0.first().map(|model| model.key.as_str());
            let block = Spot::end(Path::default().then(Step::named(key, &name)));
            deed.operations.push(Operation::Insert(block, format!("llm: @llm.{}", known.unwrap_or("main"))));
            deed.operations.extend(
                known.is_none().then(|| Operation::Insert(Spot::end(Path::of(&["llm"])), model("main"))),
            );
        }
        deed
    }
}

impl Link {
    /// `lines` are those under the block's head, without its way on.
    fn add(&self, analysis: &Analysis, key: &str, name: &str, lines: &str) -> Deed {
        let onward = self.target(analysis).map(|next| match key {
            "router" => format!("\n\totherwise:\n\t\ttarget: {}", reference(&next)),
            _ => format!("\n\ton_exit: ->\n\t\t{}", transition(&next)),
        });
        let spot = Spot::beside(&self.source(), true).unwrap_or(Spot::end(Path::default()));
        let insert = Operation::Insert(spot, format!("{key} {name}:{lines}{}", onward.unwrap_or_default()));
        Deed {
            operations: vec![insert, self.lead_to(analysis, &Path::default().then(Step::named(key, name)))],
            next: None,
        }
    }

    fn add_tool(&self, analysis: &Analysis, action: &str, inputs: &str) -> Deed {
        let lines = format!("\n\tdo: ->\n\t\trun @actions.{action}{}", inputs.replace('\n', "\n\t\t"));
        self.add(analysis, "executor", &Site::root(analysis).free_name(action), &lines)
    }

    pub(super) fn add_run(&self, analysis: &Analysis, action: &Resource) -> Deed {
        self.add_tool(analysis, &action.name, &bound_inputs(&self.source().find(analysis), action))
    }

    /// Both of its ways lead on as before, until one is changed.
    pub(super) fn add_router(&self, analysis: &Analysis, test: &str) -> Deed {
        let next = self.target(analysis).unwrap_or(self.source());
        let lines = format!("\n\troutes:\n\t\t{}", route(&next, test).replace('\n', "\n\t\t"));
        self.add(analysis, "router", &Site::root(analysis).free_name("router_block"), &lines)
    }
}

impl Deed {
    /// Makes the least that is a valid flow: a start, and an end that answers with what it is given.
    pub fn start_flow() -> Deed {
        let lines = format!(
            "# @dialect: AGENTFABRIC=1\n\nconfig:\n\tagent_name: \"new-flow\"\n\tdefault_llm: @llm.main\n\nllm:\n\t{}\n\n\
             trigger start:\n\tkind: \"a2a\"\n\ttarget: \"brokers://new-flow/a2a\"\n\ton_message: ->\n\t\ttransition to @echo.end\n\n\
             echo end:{}",
            model("main").replace('\n', "\n\t"),
            status("COMPLETED", "@echo.end.input"),
        );
        Deed {
            next: Some(Next::Open(Path::default())),
            ..Operation::Insert(Spot::end(Path::default()), lines).into()
        }
    }
}

pub(super) fn route(target: &Path, test: &str) -> String {
    format!("- target: {}\n  when: {test}", reference(target))
}

/// An end for a way of its own.
pub(super) fn ending(name: &str) -> String {
    format!("echo {name}:{}", status("COMPLETED", "\"Done.\""))
}

fn status(state: &str, text: &str) -> String {
    format!(
        "\n\tkind: \"a2a:status_update_event\"\n\tstate: \"TASK_STATE_{state}\"\n\tmessage: a2a.message({{parts: [a2a.textPart({text})]}})"
    )
}

fn reasoning(request: &str) -> String {
    format!("\n\treasoning:\n\t\tinstructions: ->\n\t\t\t| Help with this request: {{!{request}}}")
}

fn model(name: &str) -> String {
    format!(
        "{name}:\n\ttarget: \"llm://{}\"\n\tkind: \"OpenAI\"\n\tmodel: \"gpt-5-mini\"",
        connection_name(name)
    )
}

/// A connection's name has at least two letters, and ends in one or in a digit.
fn connection_name(name: &str) -> String {
    if name.len() < 2 { format!("{name}1") } else { name.to_owned() }
}

const PYTHON_OUTPUTS: &str = "\n\toutputs:\n\t\twords: number";
const PYTHON_CODE: &str = "\n\tcode: |\n\t\tdef main(text):\n\t\t    return {\"words\": len(text.split())}";

/// A new entry under `parent`, or a new inline subagent in it.
pub(crate) fn entry_lines(parent: &Path, name: &str) -> String {
    let written = edits::key(name);
    match parent.key() {
        "llm" => model(name),
        "actions" => {
            let [target, tool] = ["target", "tool_name"].map(|key| required_line(key, "mcp:tool", name));
            format!("{written}:\n\tkind: \"mcp:tool\"\n\t{target}\n\t{tool}")
        }
        "properties" => format!("{written}:\n\ttype: \"string\""),
        _ => format!(
            "subagent {name}:\n\tdescription: {}\n\tinputs:\n\t\trequest: string{}",
            quote(&tableread_language::program::title_case(name)),
            reasoning("@inputs.request")
        ),
    }
}

/// A field that the block `name` needs once it is of this `kind`.
pub(crate) fn required_line(key: &str, kind: &str, name: &str) -> String {
    match key {
        "target" => format!("target: \"{}://{}\"", &kind[..3], connection_name(name)),
        "outputs" => "outputs:\n\tdone: boolean".into(),
        "code" => "code: |\n\tdef main():\n\t    return {\"done\": True}".into(),
        "state" => "state: \"TASK_STATE_COMPLETED\"".into(),
        "artifact" => "artifact: a2a.artifact({name: \"result\", parts: [a2a.textPart(\"\")]})".into(),
        "items" => "items:\n\ttype: \"string\"".into(),
        "properties" => "properties:\n\tname:\n\t\ttype: \"string\"".into(),
        _ => format!("{key}: {}", quote(name)),
    }
}
