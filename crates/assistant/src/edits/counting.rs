//! Counters in a script: those that it has, their limits, and new ones.

use super::deed::Exit;
use super::plan::{INSTRUCTIONS, Plan, description};
use crate::desk::{Desk, Doubt};
use crate::reading::Phrase;
use tableread_language::program::{
    ActionId, Expr, ExprKind, Scalar, Statement, StatementKind, SubagentId, VariableId, title_case,
};
use tableread_syntax::{Edit, Operator};

/// `counter >= number`, or the like, in the script.
pub struct Limit<'a> {
    counter: VariableId,
    operator: Operator,
    number: &'a Expr,
}

pub fn check(desk: &Desk, counter: &str, count: f64, exit: Exit) -> String {
    // Without the reset, a user who came back would be sent on again at once.
    let reset =
        if matches!(exit, Exit::Go(_)) { format!("\n\tset @variables.{counter} = 0") } else { String::new() };
    format!("if @variables.{counter} >= {count}:{reset}\n\t{}", exit.line(desk))
}

/// The offsets of the lines that add to a variable.
pub fn increments<'a>(desk: &Desk<'a>, variable: VariableId) -> impl Iterator<Item = u32> + use<'a> {
    let program = desk.program;
    desk.writes(variable)
        .filter(move |set| set.value.reads(variable) && program.text(set.value.span).ends_with("+ 1"))
        .map(|set| set.span.start)
}

pub fn counters<'a>(desk: &'a Desk, home: Option<SubagentId>) -> impl Iterator<Item = VariableId> + 'a {
    let is_named_so = |id: &VariableId| {
        Phrase::new(&title_case(&desk.program[*id].name))
            .has("fail*|attempt*|tries|retr*|strikes|errors|turns")
    };
    let is_counted =
        move |id: &VariableId| increments(desk, *id).any(|at| home.is_none() || desk.subagent_at(at) == home);
    (0..desk.program.variables.len()).map(VariableId).filter(is_named_so).filter(is_counted)
}

pub fn move_limit(
    desk: &Desk,
    mut plan: Plan,
    counter: VariableId,
    count: f64,
    exit: Exit,
) -> Result<Plan, Doubt> {
    let (program, name) = (desk.program, &desk.program[counter].name);
    let limits = |expression| limits_in(expression).into_iter().filter(|limit| limit.counter == counter);
    let exits =
        program.subagents.iter().flat_map(|subagent| program.exits(subagent)).filter(|own| exit.is(own));
    let tests: Vec<_> =
        exits.flat_map(|own| own.branch.and_then(|branch| branch.condition.as_ref()).or(own.guard)).collect();
    let Some(old) = tests.into_iter().flat_map(limits).map(|limit| limit.count()).next() else {
        let home = increments(desk, counter).find_map(|at| desk.subagent_at(at)).ok_or(Doubt::Unclear)?;
        plan.prepend(desk.path_in(home, INSTRUCTIONS), check(desk, name, count, exit));
        plan.note(format!("The script already counts in `{name}`."));
        return Ok(plan);
    };
    // A guard with the same limit must move with it, or the tries that were added could not be made.
    for limit in program.expressions().flat_map(limits).filter(|limit| limit.count() == old) {
        plan.edits.push(Edit::new(limit.number.span, (limit.value() + count - old).to_string()));
    }
    plan.note(format!("The limit on `{name}` is {old} now."));
    let is_told =
        |line: &&Statement| matches!(&line.kind, StatementKind::Prompt(text) if text.reads(counter));
    let told = program.statements().find(is_told).filter(|_| count != old);
    plan.notes.extend(told.map(|line| {
        format!(
            "Line {} tells the model about the count, so check its wording.",
            desk.analysis.line(line.span)
        )
    }));
    Ok(plan)
}

pub fn limits_in(expression: &Expr) -> Vec<Limit<'_>> {
    let mut limits = Vec::new();
    expression.walk(&mut |part| {
        if let ExprKind::Binary(operator, sides) = &part.kind
            && let (true, ExprKind::Variable(counter), ExprKind::Number(_)) =
                (operator.is_comparison(), &sides[0].kind, &sides[1].kind)
        {
            limits.push(Limit { counter: *counter, operator: *operator, number: &sides[1] });
        }
    });
    limits
}

impl Limit<'_> {
    fn value(&self) -> f64 {
        if let ExprKind::Number(number) = self.number.kind { number } else { 0.0 }
    }

    /// The count at which the comparison turns.
    pub fn count(&self) -> f64 {
        self.value() + f64::from(matches!(self.operator, Operator::Greater | Operator::LessOrEqual))
    }
}

/// The tests that a call succeeded and that it failed, if an output says so.
pub fn success(desk: &Desk, action: ActionId) -> Option<[String; 2]> {
    let flags =
        desk.program[action].outputs().iter().filter(|output| output.ty == Some(Scalar::Boolean.into()));
    let says = |name: &str, words| Phrase::new(&title_case(name)).has(words);
    let good = "success*|ok|valid|verified|accepted|approved|found|sent|reserved|done|complete*|created|\
        confirmed|authenticated|passed|matched|booked|paid|saved|updated";
    flags.into_iter().find_map(|flag| {
        let tests = [format!("@outputs.{}", flag.name), format!("not @outputs.{}", flag.name)];
        let [is, is_not] = tests.clone();
        if says(&flag.name, "fail*|error*") {
            Some([is_not, is])
        } else {
            says(&flag.name, good).then_some(tests)
        }
    })
}

/// Gives the name of the new counter.
pub fn count_failures(desk: &Desk, plan: &mut Plan, action: ActionId, in_a_row: bool) -> String {
    let called = &desk.program[action].name;
    let name = desk.free_variable(&format!("{}_failures", called.to_lowercase()));
    let counter = format!("@variables.{name}");
    plan.title += &format!(" of `{called}`");
    plan.declare(&name, "number = 0", &format!("How many times {called} has failed"));
    let answer =
        desk.program[action].outputs().iter().find(|output| output.ty == Some(Scalar::String.into()));
    let by_answer =
        answer.map(|output| [format!("@outputs.{}", output.name), format!("not @outputs.{}", output.name)]);
    let (flag, callers) = (success(desk, action), desk.callers(action));
    if let Some([worked, failed]) = flag.clone().or(by_answer) {
        for &(caller, is_tool) in &callers {
            // Salesforce drops an `if` under a `run` (R31).
            plan.append(
                desk.path(caller),
                match (is_tool, in_a_row) {
                    (true, false) => format!("if {failed}:\n\tset {counter} = {counter} + 1"),
                    (_, true) => format!("set {counter} = 0 if {worked} else {counter} + 1"),
                    _ => format!("set {counter} = {counter} if {worked} else {counter} + 1"),
                },
            );
        }
        plan.note(format!("A call has failed if `{failed}`."));
    }
    // An error skips the lines under a reasoning action (R27), so only the model can report one.
    match desk.owner(action).filter(|_| callers.iter().any(|(_, is_tool)| *is_tool)) {
        Some(home) if flag.is_none() => {
            let about = description(&format!(
                "Counts a failure. Call it once each time that {called} returns an error"
            ));
            desk.add_tool(
                plan,
                home,
                "count_failure",
                &format!("@utils.setVariables{about}\n\tset {counter} = {counter} + 1"),
            );
            plan.note(format!(
                "Logic cannot see an action's error, so the model reports those. A true-or-false \
                output on `{called}` would be surer."
            ));
        }
        _ => plan.note("A call that ends in an error is not counted, since logic cannot see it."),
    }
    name
}

/// Gives the name of the new counter.
pub fn count_turns(desk: &Desk, plan: &mut Plan, home: SubagentId) -> String {
    let name = desk.free_variable(&format!("{}_turns", desk.program[home].name));
    plan.declare(&name, "number = 0", &format!("How many replies {} has given", desk.program[home].name));
    plan.append(
        desk.path_in(home, &["after_reasoning"]),
        format!("set @variables.{name} = @variables.{name} + 1"),
    );
    name
}
