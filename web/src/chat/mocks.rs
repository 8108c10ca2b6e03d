//! The forms for what an org would supply: the context of the conversation, and what actions return.

use super::Props;
use crate::app::Message;
use crate::session::Move;
use crate::widgets::{Field, Icon, Sender, text, with_code, with_entry};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use tableread_language::program::{
    ActionId, Declaration, Program, Scalar, SubagentId, SubagentKind, SystemVariable, Type,
};
use tableread_mock::default_result;
use tableread_runtime::value::{Object, Value, literal, render};
use tableread_runtime::{ActionResult, Callee, Invocation};
use tableread_verify::{Answer, AnswerKind, Conversation};
use web_sys::{HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

#[component]
pub fn Mocks(Props { session, send, .. }: &Props) -> Html {
    let conversation = &session.conversation;
    let program = conversation.program();
    let opened = use_state(|| None::<String>);
    let shelves = use_mut_ref(FxHashMap::<String, Shelf>::default);
    let is_connected = |id: &usize| program.subagents[*id].kind == SubagentKind::Connected;
    let agents = (0..program.subagents.len()).filter(is_connected).map(|id| Callee::Agent(SubagentId(id)));
    let mut callees: Vec<_> =
        (0..program.actions.len()).map(|id| Callee::Action(ActionId(id))).chain(agents).collect();
    // Actions of one name share a mock.
    let mut named = rustc_hash::FxHashSet::default();
    callees.retain(|callee| named.insert(callee.name(program)));
    let section = |name: &str, note: &str, body: &dyn Fn() -> Html| {
        let is_open = opened.as_deref() == Some(name);
        let (opened, next) = (opened.setter(), (!is_open).then(|| name.to_owned()));
        html! {
            <section role="group" aria-label={name.to_owned()}>
                <button type="button" class="opener" aria-expanded={is_open.to_string()} onclick={move |_| opened.set(next.clone())}>
                    {Icon::Chevron.html()}{text("span", "", name)}{text("small", "", note)}
                </button>
                if is_open { {body()} }
            </section>
        }
    };
    let actions = callees.into_iter().map(|callee| {
        let name = callee.name(program);
        let own = conversation.setup().mocks.get(name);
        let unmocked = if callee.code(program).is_some() { "its Python code" } else { "default result" };
        section(name, if own.is_some() { "your mock" } else { unmocked }, &|| {
            let shelf = shelves.borrow_mut().entry(name.to_owned()).or_default().clone();
            Form::new(program, callee, own, shelf, send).html()
        })
    });
    let note = format!("{} set", conversation.context().len());
    html! { <div class="mocks">{section("Conversation context", &note, &|| context(conversation, send))}{actions.collect::<Html>()}</div> }
}

fn context(conversation: &Conversation, send: &Sender) -> Html {
    let field = |label: &str, ty| {
        let name = label.to_owned();
        Field { label, ty, value: conversation.context().get(label), absence: "not set" }
            .row(send.0.reform(move |value| Message::Move(Move::Context(name.clone(), value))))
    };
    let supplied = conversation.program().variables.iter().filter(|variable| variable.is_context());
    let system = SystemVariable::ALL.iter().filter(|variable| **variable != SystemVariable::UserInput).map(
        |variable| {
            let is_list = *variable == SystemVariable::UploadedFiles;
            let is_object = is_list || *variable == SystemVariable::LastReply;
            field(variable.name(), is_object.then_some(Type { scalar: Scalar::Object, is_list }))
        },
    );
    html! {
        <div class="mock">
            {text("small", "", "Linked, external and system variables, as the conversation starts.")}
            {supplied.map(|variable| field(&variable.name, variable.ty)).chain(system).collect::<Html>()}
        </div>
    }
}

/// The code that another kind of answer took the place of, in case that was a slip.
type Shelf = Rc<RefCell<Option<AnswerKind>>>;

/// The mock of one action.
struct Form<'a> {
    inputs: &'a [Declaration],
    outputs: Vec<(&'a str, Option<Type>)>,
    default: ActionResult,
    is_default: bool,
    /// The user's, with the default where neither they nor a block's code answer the calls that no rule takes.
    answers: Rc<Vec<Answer>>,
    shelf: Shelf,
    save: Callback<Vec<Answer>>,
}

impl<'a> Form<'a> {
    fn new(
        program: &'a Program,
        callee: Callee,
        own: Option<&Vec<Answer>>,
        shelf: Shelf,
        send: &Sender,
    ) -> Self {
        let (inputs, outputs) = match callee {
            Callee::Action(id) => (
                program[id].inputs(),
                program[id].outputs().iter().map(|output| (output.name.as_str(), output.ty)).collect(),
            ),
            Callee::Agent(id) => (program[id].settings.declarations("inputs"), vec![(Callee::REPLY, None)]),
        };
        let default = default_result(program, &Invocation { callee, inputs: Object::new() });
        let mut answers = own.cloned().unwrap_or_default();
        if answers.iter().all(Answer::is_rule) && callee.code(program).is_none() {
            answers.push(default.clone().into());
        }
        let name = callee.name(program).to_owned();
        let save = send.0.reform(move |answers| Message::Move(Move::Mock(name.clone(), answers)));
        Form { inputs, outputs, default, is_default: own.is_none(), answers: Rc::new(answers), shelf, save }
    }

    /// A callback that changes the list of answers, and saves it.
    fn change<T: 'static>(&self, change: impl Fn(&mut Vec<Answer>, T) + 'static) -> Callback<T> {
        let answers = self.answers.clone();
        self.save.reform(move |input| {
            let mut answers = Vec::clone(&answers);
            change(&mut answers, input);
            answers
        })
    }

    fn html(&self) -> Html {
        let button = |label: &'static str, onclick| html! { <button type="button" class="link" {onclick}>{label}</button> };
        let (next, rules) =
            (self.default.clone(), self.answers.iter().filter(|answer| answer.is_rule()).count());
        let runs_code = rules == self.answers.len();
        let rule = self.inputs.first().map(|input| {
            let rule = Answer {
                when: Object::from_iter([(input.name.to_string(), Value::Null)]),
                kind: AnswerKind::Fixed(self.default.clone()),
            };
            button("Add a rule", self.change(move |answers, _| answers.insert(rules, rule.clone())))
        });
        html! {
            <>
                {(0..self.answers.len()).map(|index| self.card(index)).collect::<Html>()}
                if runs_code { {text("p", "mock", if rules == 0 { "Every call runs the block's code." } else { "Any other call runs the block's code." })} }
                <p class="tools">
                    {button(if runs_code { "Add a result" } else { "Add a later result" }, self.change(move |answers, _| answers.push(next.clone().into())))}
                    {rule.unwrap_or_default()}
                    if !self.is_default { {button("Reset", self.change(|answers, _| answers.clear()))} }
                </p>
            </>
        }
    }

    fn card(&self, index: usize) -> Html {
        let answer = &self.answers[index];
        let in_sequence = |answers: &[Answer]| answers.iter().filter(|answer| !answer.is_rule()).count();
        let title = match (in_sequence(&self.answers[..=index]), in_sequence(&self.answers)) {
            _ if answer.is_rule() => "When the inputs include".to_owned(),
            (_, 1) => if self.answers.len() == 1 { "Every call" } else { "Any other call" }.to_owned(),
            (call, calls) => format!("Call {call}{}", if call == calls { " and later" } else { "" }),
        };
        let conditions = self.inputs.iter().filter(|_| answer.is_rule()).map(|input| {
            let name = input.name.to_string();
            let field = Field {
                label: &input.name,
                ty: input.ty,
                value: answer.when.get(&name).filter(|value| !value.is_null()),
                absence: "anything",
            };
            field.row(self.change(move |answers, value| {
                let mut when = with_entry(&answers[index].when, &name, value);
                // Until a field is filled in, one that is `None` keeps this a rule.
                when.retain(|_, value| !value.is_null());
                answers[index].when =
                    if when.is_empty() { with_entry(&when, &name, Some(Value::Null)) } else { when };
            }))
        });
        html! {
            <div class="mock" role="group" aria-label={title.clone()}>
                <div class="row">
                    {text("strong", "", title)}
                    if self.answers.len() > 1 { {Icon::Trash.button("Remove", self.change(move |answers, _| drop(answers.remove(index))))} }
                </div>
                {conditions.collect::<Html>()}
                {self.kinds(index)}
                {self.result(index)}
            </div>
        }
    }

    fn kinds(&self, index: usize) -> Html {
        let failure = ActionResult::Error("The service did not answer".into());
        let kinds = [
            AnswerKind::Fixed(self.default.clone()),
            AnswerKind::Fixed(failure),
            AnswerKind::Python(self.starter()),
        ];
        let chosen = match self.answers[index].result() {
            Some(ActionResult::Outputs(_)) => 0,
            Some(ActionResult::Error(_)) => 1,
            None => 2,
        };
        let shelf = self.shelf.clone();
        let onchange = self.change(move |answers, event: Event| {
            let next =
                match &kinds[event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize] {
                    starter @ AnswerKind::Python(_) => shelf.take().unwrap_or_else(|| starter.clone()),
                    fixed => fixed.clone(),
                };
            if let code @ AnswerKind::Python(_) = std::mem::replace(&mut answers[index].kind, next) {
                shelf.replace(Some(code));
            }
        });
        let option = |(position, name): (usize, &'static str)| html! { <option selected={position == chosen}>{name}</option> };
        let options = ["Outputs", "A failure", "Python"].into_iter().enumerate().map(option);
        html! { <label class="entry">{"Answers with"}<select ~selectedIndex={chosen} {onchange}>{options.collect::<Html>()}</select></label> }
    }

    /// A function that names every input, and returns the default result.
    fn starter(&self) -> String {
        let inputs: Vec<_> = self.inputs.iter().map(|input| input.name.as_str()).collect();
        let inputs = if inputs.iter().all(|name| is_python_name(name)) {
            inputs.join(", ")
        } else {
            "**inputs".into()
        };
        let ActionResult::Outputs(outputs) = &self.default else { return String::new() };
        let fields: String = outputs
            .iter()
            .map(|(name, value)| format!("        \"{name}\": {},\n", literal(value)))
            .collect();
        format!("def main({inputs}):\n    return {{\n{fields}    }}")
    }

    fn result(&self, index: usize) -> Html {
        let result = match &self.answers[index].kind {
            AnswerKind::Fixed(result) | AnswerKind::Ran(result, _) => result,
            AnswerKind::Python(code) => return self.code(index, code),
        };
        let field = |label: &str, ty, value: Option<&Value>| {
            let (name, result) = (label.to_owned(), result.clone());
            Field { label, ty, value: value.or(Some(&Value::Null)), absence: "" }.row(self.change(
                move |answers, value: Option<Value>| {
                    answers[index].kind = AnswerKind::Fixed(match &result {
                        ActionResult::Outputs(outputs) => {
                            ActionResult::Outputs(with_entry(outputs, &name, value))
                        }
                        ActionResult::Error(_) => ActionResult::Error(render(&value.unwrap_or_default())),
                    })
                },
            ))
        };
        match result {
            ActionResult::Outputs(outputs) => {
                self.outputs.iter().map(|&(name, ty)| field(name, ty, outputs.get(name))).collect()
            }
            ActionResult::Error(error) => field("error", None, Some(&error.as_str().into())),
        }
    }

    fn code(&self, index: usize, code: &str) -> Html {
        let onchange = self.change(move |answers, event: Event| {
            answers[index].kind =
                AnswerKind::Python(event.target_unchecked_into::<HtmlTextAreaElement>().value())
        });
        // The key replaces the box when the code changes. Other renders leave alone what is being typed.
        html! {
            <div class="python">
                <textarea key={code} aria-label="Python code" spellcheck="false" autocapitalize="off" wrap="off"
                    rows={code.lines().count().to_string()} ~defaultValue={code.to_owned()} {onchange} />
                <small key="help">{with_code("`main` takes inputs by name, and returns a dict of outputs. It runs when you leave the box.")}</small>
            </div>
        }
    }
}

/// Whether it can be a parameter. Of Python's keywords, these are those that could well name an input.
fn is_python_name(name: &str) -> bool {
    name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && !["as", "class", "from", "global", "import", "in", "pass", "return", "with"].contains(&name)
}
