//! Makes a link, or the code for an embed, of the parts that the user chooses.

use super::{copyable, link};
use crate::address;
use crate::widgets::{Icon, Shared, text};
use crate::worker::{self, use_task};
use tableread_project::{Finding, Project};
use tableread_syntax::counted;
use tableread_verify::Scenario;
use yew::prelude::*;

/// The most findings that are listed. All are replaced.
const MOST_LISTED: usize = 200;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub project: Shared<Project>,
    /// What to call a file, without its ending.
    pub file: String,
}

/// Indexes into what is switched on.
#[derive(Clone, Copy)]
enum Switch {
    Conversation,
    Mocks,
    Context,
    Tests,
    View,
    Plain,
    StandIns,
}

#[component]
pub fn Share(Props { project, file }: &Props) -> Html {
    let switches = use_state(|| [true, true, true, true, true, false, false]);
    let is_plain = switches[Switch::Plain as usize];
    let has_turns = !project.conversation.turns.is_empty();
    let is_on = |switch: Switch| match switch {
        Switch::Plain | Switch::StandIns => switches[switch as usize],
        _ if is_plain => false,
        // A conversation would take another course without its context.
        Switch::Context if has_turns && switches[Switch::Conversation as usize] => true,
        _ => switches[switch as usize],
    };
    let flip = |switch: Switch| {
        let switches = switches.clone();
        Callback::from(move |_| {
            switches.set(std::array::from_fn(|index| switches[index] ^ (index == switch as usize)))
        })
    };
    let option = |switch: Switch, label: &str, detail: String| {
        let is_fixed = is_on(switch) != switches[switch as usize]
            || matches!(switch, Switch::Context) && has_turns && is_on(Switch::Conversation);
        html! {
            <label class="choice">
                <input type="checkbox" checked={is_on(switch)} disabled={is_fixed} onclick={flip(switch)} />
                <span>{label}{text("small", "", detail)}</span>
            </label>
        }
    };
    let flag = |switch| if is_on(switch) { "yes" } else { "" }.to_owned();
    let answer = use_task(
        "share",
        vec![chosen(project, &is_on).to_json(), flag(Switch::StandIns), flag(Switch::Plain)],
    );
    let made = match answer
        .map(|(answer, is_fresh)| (worker::read::<(String, String, Vec<Finding>, bool)>(answer), is_fresh))
    {
        None => text("p", "remark", "Making the link…"),
        Some((Err(reason), _)) => text("p", "problem", reason),
        Some((Ok((fragment, contents, findings, keeps_course)), is_fresh)) => {
            // Until it is made again, the link may hold what was just left out.
            let fragment = if is_fresh { fragment } else { String::new() };
            html! {
                <>
                    {private(&findings, is_on(Switch::StandIns), keeps_course, flip(Switch::StandIns))}
                    <fieldset disabled={!is_fresh}>
                        {link(format!("{}#{fragment}", address::base()), "Download the project file", (format!("{file}.tableread.json"), contents))}
                        {embedding(&fragment)}
                    </fieldset>
                </>
            }
        }
    };
    let (Project { conversation, setup, scenarios, rules, .. }, turns) =
        (&**project, project.conversation.turns.len());
    html! {
        <>
            {text("p", "", "Everything is in the link itself; nothing is uploaded. Anyone who has the link can read what it holds: the script, and what you choose here.")}
            <div class="choices">
                if has_turns { {option(Switch::Conversation, "Conversation", format!("{}, with each decision and result", counted(turns, "turn")))} }
                if !setup.mocks.is_empty() { {option(Switch::Mocks, "Mocks", format!("For {}", counted(setup.mocks.len(), "action")))} }
                if !conversation.context.is_empty() { {option(Switch::Context, "Context", counted(conversation.context.len(), "variable"))} }
                if scenarios.len() + rules.len() > 0 { {option(Switch::Tests, "Tests", format!("{} and {}", counted(scenarios.len(), "test"), counted(rules.len(), "rule")))} }
                {option(Switch::View, "View", "With the selected block and step".into())}
                {option(Switch::Plain, "Plain text", "Only the script, in a longer link".into())}
            </div>
            {made}
        </>
    }
}

fn chosen(project: &Project, is_on: &dyn Fn(Switch) -> bool) -> Project {
    let mut chosen = project.clone().in_sight();
    if !is_on(Switch::Conversation) {
        chosen.conversation = Scenario { context: chosen.conversation.context, ..Scenario::default() };
        (chosen.setup.set, chosen.setup.manual) = Default::default();
    }
    (!is_on(Switch::Mocks)).then(|| chosen.setup.mocks.clear());
    (!is_on(Switch::Context)).then(|| chosen.conversation.context.clear());
    (!is_on(Switch::Tests)).then(|| (chosen.scenarios, chosen.rules) = Default::default());
    Project { view: chosen.view.filter(|_| is_on(Switch::View)), ..chosen }
}

/// What looks private, and the button that replaces it.
pub fn private(
    findings: &[Finding],
    is_replaced: bool,
    keeps_course: bool,
    flip: Callback<MouseEvent>,
) -> Html {
    if findings.is_empty() {
        return html! { <p class="remark clear">{Icon::Check.html()}{"Nothing here looks private. That is a guess, so check before you send it."}</p> };
    }
    let row = |Finding { kind, text: found, stand_in }: &Finding| {
        html! { <li>{text("small", "", kind.as_str())}<span>{text(if is_replaced { "del" } else { "code" }, "", found.as_str())}if is_replaced { {text("code", "", stand_in.as_str())} }</span></li> }
    };
    let things = counted(findings.len(), "thing");
    let (title, action) = match is_replaced {
        true => (format!("{things} replaced, in the link only."), "Put them back"),
        false => (format!("This holds {things} that may be private."), "Replace them"),
    };
    html! {
        <section class={classes!("private", is_replaced.then_some("replaced"))} aria-label="Private data">
            <div class="row"><strong role="status">{title}</strong><button type="button" class="outlined" onclick={flip}>{action}</button></div>
            <ul tabindex="0">{findings.iter().take(MOST_LISTED).map(row).collect::<Html>()}</ul>
            if !keeps_course { {text("p", "problem", "With the stand-ins, the conversation takes another course. Open the link to check it.")} }
        </section>
    }
}

fn embedding(fragment: &str) -> Html {
    let base = address::base().replace('&', "&amp;");
    let element = format!(
        r#"<script async src="{base}embed.js"></script><table-read link="{base}#{fragment}"></table-read>"#
    );
    let frame = format!(
        r#"<iframe src="{base}embed.html#{fragment}" title="A live agent" width="100%" height="420" loading="lazy"></iframe>"#
    );
    html! {
        <details>
            <summary>{"Embed it in a page"}</summary>
            {copyable("Embed code", "Copy code", "outlined", element)}
            {text("p", "remark", "Or, where scripts are not allowed:")}
            {copyable("Iframe code", "Copy iframe", "outlined", frame)}
        </details>
    }
}
