//! Says in the trace what only an org can do, and what stands in for it.

use super::Machine;
use tableread_language::program::Action;

const CHANNELS: [(&str, &str); 2] = [
    (
        "modality",
        "Voice is not simulated: this chat is text. To test what depends on it, mock `current_modality` and `last_reply`.",
    ),
    ("trigger", "Schedules do not fire here. To try one, send its workflow's prompt as a message."),
];

impl Machine {
    /// Once, in the first turn.
    pub(super) fn note_unsimulated_channels(&mut self) {
        for (key, notice) in CHANNELS {
            if let Some(block) = self.program.settings.get(key).filter(|_| self.state.history.len() == 1) {
                self.notice(block.title, notice);
            }
        }
    }

    pub(super) fn note_unsimulated_action(&mut self, action: &Action) {
        let Some(target) = action.settings.value("target") else { return };
        let address = target.as_str().unwrap_or_default().to_ascii_lowercase();
        if address.starts_with("retriever:") || address.contains("knowledgesearch") {
            self.notice(target.span, "Knowledge is not searched here. The result is this action's mock.");
        }
    }
}
