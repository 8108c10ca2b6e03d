//! Drives Monty, and refuses all that it asks of the world.

use crate::Fault;
use crate::limits::{self, Meter};
use monty::{MontyRun, RunProgress};
use monty_types::{
    CompileOptions, DateTimeSource, ExcType, ExtFunctionResult, MontyException, MontyObject,
    NameLookupResult, OsFunctionCall, OsPolicy, RandomStart, SleepMode,
};

const FILE: &str = "main.py";
const ARGUMENTS: &str = "__arguments__";

/// On its own, so that an unclosed bracket is not blamed on the call that follows the code.
pub fn check(code: &str) -> Result<(), Fault> {
    compile(code.to_owned()).map(drop).map_err(|exception| fault(&exception, code))
}

pub fn call_main(code: &str, arguments: MontyObject, meter: &mut Meter) -> Result<MontyObject, Fault> {
    let result = compile(format!("{code}\n\nmain(**{ARGUMENTS})"))
        .and_then(|program| execute(program, arguments, meter))
        .map_err(|exception| fault(&exception, code));
    match meter.is_spent() {
        true => Err(Fault { message: limits::too_long(), line: result.err().and_then(|fault| fault.line) }),
        false => result,
    }
}

fn compile(source: String) -> Result<MontyRun, MontyException> {
    let policy = OsPolicy {
        datetime: DateTimeSource::CallHost,
        sleep: SleepMode::CallHost,
        random_start: RandomStart::CallHost,
        ..OsPolicy::default()
    };
    Ok(MontyRun::new(source, FILE, vec![ARGUMENTS.into()], CompileOptions::default())?.with_os_policy(policy))
}

fn execute(
    program: MontyRun,
    arguments: MontyObject,
    meter: &mut Meter,
) -> Result<MontyObject, MontyException> {
    let mut progress = program.start(vec![arguments], limits::tracker(), meter.writer())?;
    loop {
        progress = match progress {
            RunProgress::Complete(value) => return Ok(value),
            RunProgress::NameLookup(lookup) => lookup.resume(NameLookupResult::Undefined, meter.writer()),
            RunProgress::FunctionCall(call) => {
                let unknown = ExtFunctionResult::NotFound(call.function_name.clone());
                call.resume(unknown, meter.writer())
            }
            RunProgress::OsCall(call) => match &call.function_call {
                // Code may catch this one, and do without the module.
                OsFunctionCall::Import(module) => {
                    let message = format!(
                        "there is no `{module}` here. There is part of the standard library, and no network."
                    );
                    call.resume(
                        MontyException::new(ExcType::ModuleNotFoundError, Some(message)),
                        meter.writer(),
                    )
                }
                asked => {
                    let refusal = refusal(asked);
                    call.abort(refusal, meter.writer())
                }
            },
            RunProgress::ResolveFutures(futures) => {
                futures.abort(MontyException::runtime_error("there is nothing to wait for"), meter.writer())
            }
        }?;
    }
}

fn refusal(asked: &OsFunctionCall) -> MontyException {
    use OsFunctionCall::*;
    let message = match asked {
        DateToday | DateTimeNow(_) | Time(_) | Sleep(_) | AsyncSleep(_) => {
            "there is no clock here. Pass the date or the time as an input."
        }
        Urandom(_) => "there is no randomness here. Call `random.seed` with a number first.",
        Getenv(_) | GetEnviron => "there is no environment here. Pass the value as an input.",
        _ => "there are no files here. Pass the data as an input.",
    };
    MontyException::new(ExcType::PermissionError, Some(message.into()))
}

/// Its line is that of the innermost call.
fn fault(exception: &MontyException, code: &str) -> Fault {
    let last = code.lines().count();
    let frames = exception.traceback().iter().filter(|frame| frame.filename == FILE);
    // The end of the code is on the line after its last, and the call of `main` is further still.
    let line = frames.map(|frame| frame.start.line as usize).rfind(|&line| line <= last + 1);
    let message = limits::explain(exception).unwrap_or_else(|| exception.summary());
    Fault { message, line: line.map(|line| line.min(last)) }
}
