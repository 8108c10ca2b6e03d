//! Tests what some messages in quotes lead to, with the mock as the model.

use crate::desk::{Desk, Doubt, require, upper_first};
use crate::edits::deed::{Exit, take_exit};
use crate::edits::{plan::Plan, route};
use crate::reading::{Phrase, Thing};
use crate::{Item, Proposal, Reply};
use tableread_language::program::SubagentId;
use tableread_runtime::Outcome;
use tableread_runtime::value::{Object, Value};
use tableread_verify::{Expect, Scenario, ScenarioTurn, TextExpect, verify};

const REPLYING: &str = "[gets] [$the] (reply|answer|response) [that] [does] [not|never] (contain*|mention*|\
    says|say|includ*|has|with)|[does] [not|never] (mention*|repl* with|answer* with)";

pub fn read(desk: &Desk, mut phrase: Phrase) -> Result<Reply, Doubt> {
    let mut expect = Expect::default();
    if let Some(cue) =
        phrase.find(REPLYING).filter(|cue| phrase.0[..cue.start].iter().any(|word| word.is_quoted()))
    {
        let (text, is_denied) =
            (phrase.remove(cue.end..phrase.len()).dictated(), phrase.remove(cue).has("$not"));
        let reply = expect.reply.get_or_insert(TextExpect::default());
        if is_denied { &mut reply.lacks } else { &mut reply.contains }.push(text);
    }
    let messages: Vec<_> = phrase
        .0
        .extract_if(.., |word| word.is_quoted() && !word.is_code())
        .map(|word| word.unquoted().to_owned())
        .collect();
    require(!messages.is_empty())?;
    phrase.take_all(
        "[when|if|after] [$the] [$user] (say*|ask|asks|asking|typ*|writ*)|[$the] messages|\
        [$the] message|followed by",
    );
    let context = phrase
        .take_clause("when|if|while|for|as|from", ",|$send|escalat*|does|never|call*|run*")
        .map(|words| setting(desk, &words))
        .transpose()?;
    let is_denied = phrase.take_all("$not") > 0;
    // An action may be called `escalate`.
    let (mut rest, is_call) =
        (phrase.clone(), phrase.has("call|calls|run|runs") && desk.targets(&phrase).is_ok());
    let exit = take_exit(desk, &mut rest).filter(|_| rest.without("$send|$along").is_idle() && !is_call);
    let words = phrase.without("$send|$along|reach*|end* up|land*|lead*|trigger*|handled|stays");
    let target = match exit {
        Some(Exit::Go(id)) => Some(Thing::Subagent(id)),
        None if !words.is_idle() || expect.reply.is_none() => desk.targets(&words)?.pop(),
        _ => None,
    };
    match (target, is_denied) {
        (Some(target), true) => expect.avoids.push(target.name(desk.program).into()),
        (Some(Thing::Subagent(id)), _) => expect.ends_in = Some(desk.program[id].name.to_string()),
        (Some(target), _) => expect.uses.push(target.name(desk.program).into()),
        (None, true) => expect.outcome = Some(Outcome::Replied),
        (None, _) => {
            expect.outcome =
                exit.map(|exit| if exit == Exit::End { Outcome::Ended } else { Outcome::Escalated })
        }
    }
    let turns = messages.iter().map(|user| ScenarioTurn { user: user.clone(), ..ScenarioTurn::default() });
    let about = desk.request.trim().trim_end_matches('.');
    let mut scenario = Scenario {
        about: upper_first(about),
        context: context.unwrap_or_default(),
        turns: turns.collect(),
        ..Scenario::default()
    };
    scenario.actions = desk.context.setup.mocks.clone();
    scenario.turns[messages.len() - 1].expect = Some(expect);
    let wanted = exit
        .or(target
            .and_then(|target| if let Thing::Subagent(id) = target { Some(Exit::Go(id)) } else { None }))
        .filter(|_| !is_denied);
    Ok(run(desk, scenario, wanted))
}

/// The variables that "for a verified customer" stands for.
fn setting(desk: &Desk, words: &Phrase) -> Result<Object, Doubt> {
    let test = desk.condition(words)?;
    let pair = |part: &str| {
        let (is_negated, part) = part.strip_prefix("not ").map_or((false, part), |rest| (true, rest));
        let part = part.strip_prefix("@variables.")?;
        let (name, value) =
            part.split_once(" == ").map_or((part, Some(Value::Bool(!is_negated))), |(name, value)| {
                (name, serde_json::from_str(value).ok())
            });
        Some((desk.program.variable(name).map(|_| name.to_owned())?, value?))
    };
    let values = test.holds.split(" and ").map(pair).collect::<Option<_>>();
    values.ok_or(Doubt::saying(
        "A test starts from exact values. Say what each variable is, as in “when the total is 120”.",
    ))
}

fn run(desk: &Desk, scenario: Scenario, wanted: Option<Exit>) -> Reply {
    let verdict = verify(desk.analysis.program.clone(), &scenario);
    let last = verdict.conversation.turns.last();
    let summary = last.map(|turn| turn.summary(desk.program)).unwrap_or_default();
    let is_new = !desk.context.scenarios.contains(&scenario);
    let keeping = Proposal {
        title: "Keep the test".into(),
        scenario: is_new.then(|| scenario.clone()),
        ..Proposal::default()
    };
    let mut items = vec![Item { proposal: is_new.then(|| keeping.clone()), ..Item::new(summary, None) }];
    let Some(mismatch) = verdict.mismatches.first() else {
        return Reply {
            text: "The test passes, with the mock as the model.".into(),
            items,
            choices: Vec::new(),
        };
    };
    // The turn may have gone wrong in any subagent that it passed.
    let passed = last.map(|turn| turn.path(desk.program, usize::MAX).subagents).unwrap_or_default();
    let mend = |(exit, source): (Exit, SubagentId)| {
        let mut plan = Plan::new(format!(
            "{} from `{}` for such a message",
            exit.title(desk),
            desk.program[source].name
        ));
        let when = format!("for a message such as “{}”", scenario.turns.last()?.user);
        route::offer(desk, &mut plan, source, exit, false, &when);
        let done = plan.carry_out(desk.analysis).ok()?;
        verify(done.analysis.program.clone(), &scenario)
            .mismatches
            .is_empty()
            .then(|| done.proposal(desk.analysis))
    };
    if let Some(fix) = passed
        .into_iter()
        .take(3)
        .filter_map(|source| wanted.filter(|exit| *exit != Exit::Go(source)).zip(Some(source)))
        .find_map(mend)
    {
        items.insert(
            0,
            Item {
                proposal: Some(Proposal { scenario: keeping.scenario, ..fix }),
                ..Item::new("With this change the test passes.", None)
            },
        );
    }
    Reply {
        text: format!(
            "The test fails, with the mock as the model. {}.",
            mismatch.to_string().trim_end_matches('.')
        ),
        items,
        choices: Vec::new(),
    }
}
