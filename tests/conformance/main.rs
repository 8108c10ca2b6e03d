//! Tests that span the crates. Those that read `../shared` say so when it is absent.

mod agent_json;
mod codes;
mod conversations;
mod corpus;
mod inputs;
mod language;
mod links;
mod properties;
mod reports;
mod support;
