//! Requests, and what became of them.

use crate::Failure;
use crate::answer::{Answer, complaint};
use crate::tools::function;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What an endpoint may reject by name, and a request can do without.
const OPTIONAL: [&str; 5] = ["top_k", "top_p", "temperature", "parallel_tool_calls", "tool_choice"];

#[derive(Clone, Debug, Deserialize)]
pub struct Connection {
    /// What the user calls it.
    pub name: String,
    /// What the endpoint calls the model.
    pub model: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Outcome {
    /// `wait` is the `Retry-After` header, in seconds.
    Answered {
        status: u16,
        body: String,
        wait: Option<u32>,
    },
    Late {
        seconds: u32,
    },
    /// A browser does not tell a server that is down from one that refuses the page's origin.
    Unreachable {
        origin: String,
    },
    /// By the policy of the site's host.
    Forbidden,
    /// Plain HTTP, from a secure page.
    Insecure,
    Redirected,
    Oversized {
        megabytes: u32,
    },
}

/// A request to make.
#[derive(Debug, Serialize)]
pub struct Post {
    pub connection: String,
    pub body: Value,
    /// What to tell the user meanwhile.
    pub note: String,
}

/// Why a job has no result.
#[derive(Debug)]
pub enum Stop {
    /// Make this request, and run the job again with its outcome added.
    Post(Post),
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Stop {
        Stop::Failed(failure)
    }
}

/// Hands a job the outcomes of its requests, in order.
pub struct Line<'a> {
    pub(crate) connection: &'a Connection,
    others: &'a [Connection],
    outcomes: std::slice::Iter<'a, Outcome>,
    /// The parameters that the endpoint has rejected.
    pub(crate) rejected: Vec<&'static str>,
}

impl<'a> Line<'a> {
    /// `connection` is the one in use, and `others` are those that a script may choose.
    pub fn new(connection: &'a Connection, others: &'a [Connection], outcomes: &'a [Outcome]) -> Self {
        Line { connection, others, outcomes: outcomes.iter(), rejected: Vec::new() }
    }

    /// Switches to the connection for the first of these that is the name or the model of one.
    pub(crate) fn choose<'w>(&mut self, mut wanted: impl Iterator<Item = &'w str>) {
        let all = || [self.connection].into_iter().chain(self.others);
        let is = |own: &str, wanted| own.trim_start_matches("model://").eq_ignore_ascii_case(wanted);
        let found = wanted.find_map(|wanted| {
            all().find(|one| is(&one.name, wanted)).or_else(|| all().find(|one| is(&one.model, wanted)))
        });
        self.connection = found.unwrap_or(self.connection);
    }

    pub(crate) fn complete(&mut self, mut body: Value, note: &str) -> Result<Answer, Stop> {
        body["model"] = self.connection.model.as_str().into();
        loop {
            body.as_object_mut().into_iter().for_each(|fields| {
                fields.retain(|name, value| !value.is_null() && !self.rejected.contains(&name.as_str()))
            });
            let Some(outcome) = self.outcomes.next() else {
                let connection = self.connection.name.clone();
                return Err(Stop::Post(Post { note: format!("{connection} {note}"), connection, body }));
            };
            let said = match outcome {
                Outcome::Answered { status: 400 | 422, body, .. } => complaint(body),
                _ => String::new(),
            };
            match OPTIONAL.into_iter().find(|name| body.get(name).is_some() && said.contains(name)) {
                Some(name) => self.rejected.push(name),
                None => return Ok(Answer::read(outcome)?),
            }
        }
    }
}

/// Says whether the connection works, and whether its model calls tools. It sends nothing of the user's.
pub fn try_out(line: &mut Line) -> Result<String, Stop> {
    let body = json!({
        "messages": [{"role": "user", "content": "Call the tool named ping."}],
        "tools": [function("ping", "Shows that the connection works.", json!({}), &[])],
        "tool_choice": "required",
    });
    Ok(match line.complete(body, "is being tested…")? {
        Answer::Call { .. } => "It works, and the model can call tools.".into(),
        Answer::Text(_) => {
            "It answers, but the model did not call a tool when asked to. Agents need that.".into()
        }
    })
}
