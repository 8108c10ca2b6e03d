//! Tests that span the crates. Those that read `../shared` say so when it is absent.

mod agent_json;
mod assistant;
mod bug_reports;
mod canvas;
mod canvas_properties;
mod codes;
mod conversations;
mod corpus;
mod debugging;
mod dx;
mod exploring;
mod exploring_properties;
mod ide;
mod inputs;
mod language;
mod legacy;
mod links;
mod mock;
mod private;
mod properties;
mod reports;
mod routing;
mod specs;
mod support;
mod workshops;
