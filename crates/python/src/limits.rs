//! How much work, memory and printing one run may use.

use monty_types::{
    BASELINE_MEMORY, ExcType, LIVE_MEMORY, MontyException, PrintWriter, PrintWriterCallback, ResourceLimits,
    ResourceTracker,
};
use std::borrow::Cow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const STEPS: usize = 10_000_000;
/// Monty polls its printer after this many instructions, which is the only count of work that it offers.
const STEPS_PER_POLL: usize = 256;
/// For loops inside built-in functions, such as `sum(range(10**12))`, which take no steps.
const TIME: Duration = Duration::from_secs(5);
const MEMORY: usize = 64_000_000;
const RECURSION: usize = 200;
/// What is kept of the printing, and of a message, in bytes.
const TEXT: usize = 10_000;

/// Monty reads the memory in use from this.
#[global_allocator]
static ALLOCATOR: monty_alloc::LimitedAllocator = monty_alloc::LimitedAllocator;

/// Memory is counted for the whole process, so runs take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Meter {
    steps: usize,
    printed: String,
    _turn: MutexGuard<'static, ()>,
}

impl Meter {
    pub fn start() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        BASELINE_MEMORY.store(LIVE_MEMORY.load(Relaxed), Relaxed);
        // Monty checks the soft limit only now and then. Past the hard one, the allocator aborts.
        set_hard_limit(Some(4 * MEMORY));
        Meter { steps: 0, printed: String::new(), _turn: turn }
    }

    /// What was printed.
    pub fn finish(self) -> String {
        set_hard_limit(None);
        shortened(&self.printed)
    }

    pub fn writer(&mut self) -> PrintWriter<'_> {
        PrintWriter::Callback(self)
    }

    pub fn is_spent(&self) -> bool {
        self.steps > STEPS
    }
}

fn set_hard_limit(bytes: Option<usize>) {
    monty_alloc::set_hard_limit(bytes).expect("this crate installs the allocator");
}

pub fn shortened(text: &str) -> String {
    match text.split_at(text.floor_char_boundary(TEXT)) {
        (whole, "") => whole.to_owned(),
        (start, _) => format!("{start}… (cut at {} kB)", TEXT / 1000),
    }
}

pub fn tracker() -> ResourceTracker {
    let limits = ResourceLimits::default().max_feed_duration(TIME).max_memory(MEMORY);
    ResourceTracker::new(limits.max_recursion_depth(RECURSION))
}

/// One message for steps and for time, since a slow machine may meet the one where a quick one meets the other.
pub fn too_long() -> String {
    format!(
        "The code was stopped at the limit of {} million steps or {} seconds. Does a loop never end?",
        STEPS / 1_000_000,
        TIME.as_secs()
    )
}

/// In place of Monty's own words for a limit, whose measurements differ from run to run.
pub fn explain(exception: &MontyException) -> Option<String> {
    let is_limit = exception.message().is_some_and(|message| message.contains("limit exceeded"));
    match exception.exc_type() {
        ExcType::TimeoutError if is_limit => Some(too_long()),
        ExcType::MemoryError if is_limit => {
            Some(format!("The code was stopped at the limit of {} MB of memory.", MEMORY / 1_000_000))
        }
        ExcType::RecursionError => Some(format!("RecursionError: the limit is {RECURSION} levels.")),
        _ => None,
    }
}

impl PrintWriterCallback for Meter {
    fn stdout_write(&mut self, text: Cow<'_, str>) -> Result<(), MontyException> {
        let room = (TEXT + 1).saturating_sub(self.printed.len());
        self.printed.push_str(&text[..text.ceil_char_boundary(room)]);
        Ok(())
    }

    fn stdout_push(&mut self, letter: char) -> Result<(), MontyException> {
        self.stdout_write(Cow::Borrowed(letter.encode_utf8(&mut [0; 4])))
    }

    /// `except Exception` does not catch an interrupt. Code that does catch it gets another at each poll.
    fn poll_flush(&mut self) -> Result<(), MontyException> {
        self.steps = self.steps.saturating_add(STEPS_PER_POLL);
        if self.is_spent() { Err(MontyException::new(ExcType::KeyboardInterrupt, None)) } else { Ok(()) }
    }
}
