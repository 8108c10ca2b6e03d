//! A spec as YAML, in either shape: a case has expectations, or it has `inputs` and `scorers`.

use super::model::{Case, Check, Header, Suite};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{Error, UserMessageFormatter, budget, options, ser_options};
use std::mem::take;
use tableread_project::DOCUMENT_LIMIT;
use tableread_runtime::value::Object;
use tableread_syntax::MAX_DEPTH;

const CASES: &str = "testCases";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cases<T> {
    test_cases: Vec<T>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct File<T> {
    #[serde(flatten)]
    header: Header,
    test_cases: Vec<T>,
}

/// Enough of a case to tell its shape.
#[derive(Deserialize)]
struct Signs {
    scorers: Option<IgnoredAny>,
}

#[derive(Serialize, Deserialize)]
struct ScoredCase {
    inputs: Vec<Case>,
    scorers: Vec<Check>,
    #[serde(flatten)]
    rest: Object,
}

pub fn read(text: &str) -> Result<Suite, String> {
    // Read apart from the cases, since a flattened struct would see its text as numbers.
    let mut header: Header = parse(text)?;
    header.rest.shift_remove(CASES).ok_or("the file is not a test spec: it has no `testCases`")?;
    header.is_scored = cases::<Signs>(text)?.iter().any(|case| case.scorers.is_some());
    if !header.is_scored {
        return Ok(Suite { header, cases: cases(text)? });
    }
    let mut suite = Suite { header, cases: Vec::new() };
    let mut size = 0;
    for ScoredCase { inputs, scorers, rest } in cases(text)? {
        size = inputs
            .len()
            .saturating_mul(serde_json::json!([scorers, rest]).to_string().len())
            .saturating_add(size);
        if size > DOCUMENT_LIMIT {
            return Err(super::too_large());
        }
        for mut input in inputs {
            let other_inputs = take(&mut input.rest);
            suite.cases.push(Case { other_inputs, rest: rest.clone(), ..input }.with_checks(scorers.clone()));
        }
    }
    Ok(suite)
}

fn cases<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, String> {
    parse(text).map(|Cases { test_cases }| test_cases)
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let options = options! {
        budget: budget! {
            max_depth: MAX_DEPTH.into(),
            max_total_scalar_bytes: DOCUMENT_LIMIT,
            // One list of metrics may well serve every case.
            enforce_alias_anchor_ratio: false,
        },
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| match error {
        Error::Budget { breach: BudgetBreach::Depth { .. }, location } => {
            format!("line {}: the nesting is deeper than the limit of {MAX_DEPTH}", location.line())
        }
        Error::AliasError { .. } => {
            format!("in an alias: {}", error.render_with_formatter(&UserMessageFormatter))
        }
        _ => error.render_with_formatter(&UserMessageFormatter),
    })
}

pub fn write(Suite { mut header, cases }: Suite) -> Result<String, String> {
    if !take(&mut header.is_scored) {
        return print(header, cases);
    }
    let scored = cases.into_iter().map(|mut case| {
        let (scorers, rest) = (case.take_checks(), take(&mut case.rest));
        case.rest = take(&mut case.other_inputs);
        ScoredCase { inputs: vec![case], scorers, rest }
    });
    print(header, scored.collect())
}

fn print<T: Serialize>(header: Header, test_cases: Vec<T>) -> Result<String, String> {
    let options = ser_options! { prefer_block_scalars: false, compact_list_indent: false };
    serde_saphyr::to_string_with_options(&File { header, test_cases }, options)
        .map_err(|error| error.to_string())
}
