//! What went wrong with a request, in words.

use crate::Outcome;
use crate::answer::complaint;
use std::fmt;
use tableread_syntax::shortened;

#[derive(Debug, PartialEq)]
pub struct Failure {
    /// It has no address and none of the endpoint's own words, so a link may hold it.
    pub reason: String,
    /// What to do about it, and what the endpoint said. This is only shown.
    pub detail: String,
    /// How many seconds to wait before trying again. `None` if that cannot help.
    pub wait: Option<u32>,
}

impl Failure {
    /// One that the next try may well not meet.
    pub(crate) fn passing(reason: impl Into<String>, detail: impl Into<String>) -> Failure {
        Failure { reason: reason.into(), detail: detail.into(), wait: Some(1) }
    }

    pub(crate) fn lasting(reason: impl Into<String>, detail: impl Into<String>) -> Failure {
        Failure { wait: None, ..Failure::passing(reason, detail) }
    }

    /// For an outcome that holds no answer of the model's.
    pub(crate) fn of(outcome: &Outcome) -> Failure {
        match outcome {
            Outcome::Answered { status, body, wait } => Failure::of_status(*status, body, *wait),
            Outcome::Late { seconds } => Failure::passing(
                format!("The request timed out after {seconds} s."),
                "A slow model may need a longer timeout in its connection.",
            ),
            Outcome::Unreachable { origin } => Failure::passing(
                "The endpoint could not be reached, or it refuses this page's origin.",
                format!(
                    "Check that it is running, and that it allows `{origin}` (CORS). \
                     Ollama takes that from `OLLAMA_ORIGINS`."
                ),
            ),
            Outcome::Forbidden => Failure::lasting(
                "This site's security policy does not allow that endpoint.",
                "Whoever hosts the site can allow it in the Content-Security-Policy of `model.js`.",
            ),
            Outcome::Insecure => Failure::lasting(
                "The endpoint could not be reached over plain HTTP.",
                "From a secure page, browsers allow that only for `localhost`. Use an `https` address.",
            ),
            Outcome::Redirected => Failure::lasting(
                "The endpoint redirects to another address.",
                "That was not followed, so the key went nowhere else. Put the final address in the connection.",
            ),
            Outcome::Oversized { megabytes } => {
                Failure::lasting(format!("The answer is larger than the limit of {megabytes} MB."), "")
            }
        }
    }

    fn of_status(status: u16, body: &str, wait: Option<u32>) -> Failure {
        let said = match complaint(body) {
            words if words.is_empty() => words,
            words => format!(" It said: “{}”", quoted(&words)),
        };
        let told = |reason: &str, advice: &str| {
            Failure::lasting(format!("{reason} (HTTP {status})."), format!("{advice}{said}").trim_start())
        };
        match status {
            200..300 => told("The answer is not a chat completion", "Check the connection's address."),
            // Endpoints quote part of a wrong key, which would not be recognised and taken out.
            401 => Failure::lasting(
                "The key is wrong or missing (HTTP 401).",
                "Enter it in the connection. A key that you did not ask to keep is forgotten when the page closes.",
            ),
            403 => {
                told("The endpoint refused the request", "Check what the key and this page's origin may do.")
            }
            404 | 405 => told(
                "The endpoint has no such model or path",
                "Check the model's name, and the address, which mostly ends in `/v1`.",
            ),
            429 => {
                let advice =
                    wait.map_or("Try again in a while.".into(), |wait| format!("Try again in {wait} s."));
                Failure { wait: wait.or(Some(2)), ..told("The endpoint's rate limit was reached", &advice) }
            }
            408 | 500.. => Failure { wait: wait.or(Some(1)), ..told("The endpoint failed", "") },
            _ => told("The endpoint rejected the request", ""),
        }
    }
}

/// Someone else's words, fit to stand in a message of ours.
pub(crate) fn quoted(words: &str) -> String {
    shortened(words.trim(), 300).replace('`', "'")
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str([self.reason.as_str(), &self.detail].join(" ").trim_end())
    }
}
