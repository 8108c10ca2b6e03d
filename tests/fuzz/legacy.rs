//! The text of a legacy agent is refused, or becomes a script with no errors.
#![no_main]

use tableread_language::{Analysis, Severity};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(imported) = tableread_interop::import_legacy_text(text) {
        let analysis = Analysis::new(&imported.script);
        let error = analysis.diagnostics.iter().find(|one| one.severity == Severity::Error);
        assert!(error.is_none(), "{error:?} in\n{}", imported.script);
    }
});
