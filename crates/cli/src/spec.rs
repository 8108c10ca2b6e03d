//! `tableread spec`.

use crate::Status;
use crate::suites::{Inputs, load};
use clap::{Args, ValueEnum};
use std::io::{Error, Result, Write, stdout};
use tableread_interop::{SpecFormat, write_spec};

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    inputs: Inputs,
    /// With json, print an array of scenarios
    #[arg(long, value_enum)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Yaml,
    Xml,
    Json,
}

pub fn spec(options: &Options) -> Result<Status> {
    let (analysis, suites) = load(&options.inputs)?;
    let scenarios: Vec<_> = suites.into_iter().flat_map(|suite| suite.scenarios).collect();
    let written = |format| -> Result<String> {
        let written = write_spec(format, &scenarios, &analysis.program).map_err(Error::other)?;
        written.notes.iter().for_each(|note| eprintln!("tableread: {note}"));
        Ok(written.text)
    };
    let text = match options.format {
        Format::Yaml => written(SpecFormat::Yaml)?,
        Format::Xml => written(SpecFormat::Xml)?,
        Format::Json => serde_json::to_string_pretty(&scenarios)? + "\n",
    };
    stdout().write_all(text.as_bytes())?;
    Ok(Status::Fine)
}
