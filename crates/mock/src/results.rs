//! What an action returns when nobody has said otherwise: values of the right type, on the happy path.

use crate::extract::{Sort, choices, is_personal, scalar};
use crate::shapes::{fitted, remote_result};
use crate::words::{has_any, spoken};
use serde_json::json;
use tableread_language::program::{
    Action, ActionId, Assignment, Declaration, Expr, ExprKind, Program, Scalar, VariableId,
};
use tableread_runtime::value::{Object, Value, number};
use tableread_runtime::{ActionResult, Callee, Invocation};
use tableread_syntax::Operator;

/// Words for things that have gone wrong. Such a flag is false, such a text is empty, and such a state is avoided.
const TROUBLE: &str = "error*, fail*, fault, fraud*, block*, lock*, denied, deny, reject*, declin*, invalid, expired, suspend*, cancel*, overdue, \
    missing, duplicate, escalat*, risk*, flagged, not, no, none, unknown, outage, violation*, churn*, requires, needs, closed, unavailable";

pub fn default_result(program: &Program, invocation: &Invocation) -> ActionResult {
    ActionResult::Outputs(match invocation.callee {
        Callee::Action(action) if program.is_flow() && program[action].code().is_none() => {
            Object::from_iter([(Action::RESULT.to_owned(), remote_result(program, action))])
        }
        Callee::Agent(agent) => {
            let reply = format!("This is a stand-in reply from {}.", program[agent].label());
            Object::from_iter([(Callee::REPLY.to_owned(), reply.into())])
        }
        Callee::Action(action) => {
            let output = |output: &Declaration| {
                (
                    output.name.to_string(),
                    default_output(output, &invocation.inputs, &|| Uses::of(program, action, output)),
                )
            };
            program[action].outputs().iter().map(output).collect()
        }
    })
}

/// A likely value for a variable, an input or an output, by its type and name alone.
pub fn sample(declaration: &Declaration) -> Value {
    fitted(default_output(declaration, &Object::new(), &Uses::default), &declaration.settings)
}

pub(crate) fn is_trouble(words: &str) -> bool {
    has_any(words, TROUBLE) || has_any(words, "unresolved")
}

fn default_output<'a>(output: &Declaration, inputs: &Object, uses: &dyn Fn() -> Uses<'a>) -> Value {
    let name = spoken(&output.name);
    let Some((ty, scalar)) = output.ty.zip(scalar(output)) else { return Value::Null };
    // What went in comes out again, as `email` does in `customer_email`.
    let is_echoed = |input: &str| {
        let input = spoken(input);
        input == name
            || name.ends_with(&format!(" {input}")) && matches!(Sort::of(output), Sort::Email | Sort::Phone)
    };
    let echoed = inputs.iter().find(|(input, value)| is_echoed(input) && value.is_string() && **value != "");
    let item = match scalar.representation() {
        _ if ty.is_list && has_any(&name, TROUBLE) => return json!([]),
        Scalar::Boolean => (!has_any(&name, TROUBLE)).into(),
        Scalar::Number => uses().key.map_or_else(|| sample_number(&name, scalar), number),
        Scalar::Object => uses().object(&name),
        _ if has_any(&name, "error*, fault, warning*") => "".into(),
        _ => echoed
            .map(|(_, value)| value.clone())
            .or_else(|| uses().expected_text())
            .unwrap_or_else(|| sample_text(output).into()),
    };
    if ty.is_list { json!([item]) } else { item }
}

/// A value that has only its name to go by.
pub(crate) fn sample_member(name: &str) -> Value {
    match spoken(name).as_str() {
        words if has_any(words, "is, has, success, verified, valid") => (!has_any(words, TROUBLE)).into(),
        words if has_any(words, "amount, price, total, cost, balance, count, quantity, score, age, days") => {
            sample_number(words, Scalar::Number)
        }
        words => format!("sample {words}").into(),
    }
}

fn sample_number(name: &str, scalar: Scalar) -> Value {
    match name {
        _ if has_any(name, TROUBLE) => 0.into(),
        _ if has_any(name, "discount") => 10.into(),
        _ if has_any(name, "year") => 2028.into(),
        _ if has_any(name, "credit score") => 720.into(),
        _ if has_any(name, "score, percent*, confidence") => 85.into(),
        _ if has_any(name, "temp*") => if has_any(name, "min*, low*") { 14 } else { 21 }.into(),
        _ if has_any(name, "min, minimum, low*") => 1.into(),
        _ if has_any(name, "count, quantity, days, items, number of, rating") => 3.into(),
        _ if scalar == Scalar::Currency
            || scalar == Scalar::Number && has_any(name, "amount, price, total, cost, balance, fee") =>
        {
            49.5.into()
        }
        _ => 12.into(),
    }
}

fn sample_text(output: &Declaration) -> String {
    let name = spoken(&output.name);
    let listed = choices(output.description()).into_iter().find(|choice| !has_any(&spoken(choice), TROUBLE));
    let is_end = has_any(&name, "end*, clos*, out, until, expir*, due, return");
    let sample = match Sort::of(output) {
        _ if let Some(choice) = listed => choice,
        Sort::Email => "sam@example.com",
        Sort::Phone => "555-0100",
        Sort::Date if matches!(scalar(output), Some(Scalar::DateTime | Scalar::Timestamp)) => {
            "2030-06-14T09:30:00Z"
        }
        Sort::Date if is_end => "2030-06-21",
        Sort::Date => "2030-06-14",
        Sort::Time if is_end => "17:30",
        Sort::Time => "09:30",
        Sort::Identifier => {
            return format!(
                "{}-1042",
                name.chars().filter(char::is_ascii_alphabetic).take(3).collect::<String>().to_uppercase()
            );
        }
        Sort::Person if is_personal(output) => "Sam",
        Sort::Place if !has_any(&name, "address, street, country") => "Lisbon",
        _ if has_any(&name, "weather, condition*, forecast, temperature") => "sunny and mild",
        _ if has_any(&name, "url, link") => "https://example.com/",
        _ if has_any(&name, "status, state") => "active",
        _ => return format!("sample {name}"),
    };
    sample.to_owned()
}

/// What the script expects of an output: the texts that it is compared with, and the members that are read.
#[derive(Default)]
struct Uses<'a> {
    texts: Vec<&'a str>,
    members: Vec<&'a str>,
    /// The number that opens a guarded tool.
    key: Option<f64>,
}

impl<'a> Uses<'a> {
    fn of(program: &'a Program, action: ActionId, output: &Declaration) -> Self {
        let is_output = |expr: &Expr| matches!(&expr.kind, ExprKind::Member(object, name) if matches!(object.kind, ExprKind::Outputs) && *name == output.name);
        let stores = program.calls().filter(|call| call.action == action).flat_map(|call| &call.updates);
        let holders: Vec<VariableId> = stores
            .filter(|update: &&Assignment| is_output(&update.value))
            .map(|update| update.variable)
            .collect();
        let is_it = |expr: &Expr| {
            let whole = if let ExprKind::Index(operands) = &expr.kind { &operands[0] } else { expr };
            is_output(whole)
                || matches!(whole.kind, ExprKind::Variable(variable) if holders.contains(&variable))
        };
        let mut uses = Uses::default();
        program.expressions().for_each(|expr| {
            expr.walk(&mut |part| match &part.kind {
                ExprKind::Binary(Operator::Equal | Operator::NotEqual, operands) if is_it(&operands[0]) => {
                    uses.texts.extend(operands[1].as_str())
                }
                ExprKind::Member(object, name) if is_it(object) => uses.members.push(name),
                _ => {}
            });
        });
        for guard in program.tools().filter_map(|tool| tool.guard.as_ref()) {
            guard.walk(&mut |part| {
                if let ExprKind::Binary(Operator::Equal, operands) = &part.kind
                    && let ExprKind::Number(key) = operands[1].kind
                    && is_it(&operands[0])
                {
                    uses.key.get_or_insert(key);
                }
            });
        }
        uses
    }

    fn expected_text(&self) -> Option<Value> {
        self.texts
            .iter()
            .find(|text| !text.is_empty() && !has_any(&spoken(text), TROUBLE))
            .map(|&text| text.into())
    }

    fn object(&self, name: &str) -> Value {
        let member = |member: &&str| (member.to_string(), sample_member(member));
        if self.members.is_empty() {
            json!({"name": format!("sample {name}")})
        } else {
            Value::Object(self.members.iter().map(member).collect())
        }
    }
}
