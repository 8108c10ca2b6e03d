//! The `language` block and the voice modality.

use crate::Code;
use crate::program::{Program, Setting, Settings};
use crate::report::Report;
use tableread_syntax::Span;

use crate::schema::LOCALES;

/// The voice settings that replace all others but `additional_configs`.
const NEWER_VOICE: [&str; 5] =
    ["inbound", "outbound", "session_language_switching", "language", "language_settings"];

pub(super) fn check(program: &Program, report: &mut Report) {
    let language = program.settings.get("language");
    let voice = program.settings.named("modality").last().map(|(_, voice)| voice.block());
    if let Some(language) = language {
        check_language(language, voice.is_some(), report);
    }
    if let Some(voice) = voice {
        check_voice(voice, language.map(Setting::block), report);
    }
}

impl Settings {
    /// The `additional_locales` of a `language` block, however they are written.
    pub fn additional_locales(&self) -> Vec<(&str, Span)> {
        let values = self.value("additional_locales").into_iter().chain(self.list("additional_locales"));
        let texts = values.filter_map(|value| Some((value.as_str()?, value.span)));
        texts
            .flat_map(|(text, span)| {
                text.split(',')
                    .map(str::trim)
                    .filter(|locale| !locale.is_empty())
                    .map(move |locale| (locale, span))
            })
            .collect()
    }
}

/// The default locale, then the others.
fn locales(language: &Settings) -> Vec<(&str, Span)> {
    let default = language
        .value("default_locale")
        .and_then(|value| Some((value.as_str().filter(|text| !text.is_empty())?, value.span)));
    default.into_iter().chain(language.additional_locales()).collect()
}

fn check_language(block: &Setting, has_voice: bool, report: &mut Report) {
    let language = block.block();
    for (locale, span) in locales(language) {
        if LOCALES.split(' ').all(|known| known != locale) {
            let diagnostic = report.warn(
                Code::SchemaValidation,
                span,
                format!("Agentforce does not support the locale `{locale}`."),
            );
            let tongue = locale.split(['_', '-']).next().unwrap_or_default();
            if let Some(near) = LOCALES.split(' ').rfind(|known| {
                known.split('_').next().is_some_and(|known| known.eq_ignore_ascii_case(tongue))
            }) {
                diagnostic.hint(&format!("It does support `{near}`."));
            }
        }
    }
    let Some(adaptive) = language.get("adaptive").filter(|_| language.is("adaptive")) else {
        if language.value("default_locale").is_none_or(|locale| locale.as_str() == Some("")) {
            report.absent(
                Code::MissingRequiredField,
                block.title,
                block.span,
                "`language` needs a `default_locale`, or `adaptive: True`.",
            );
        }
        return;
    };
    for ignored in language.0.iter().filter(|setting| setting.key != "adaptive") {
        report.add(
            Code::AdaptiveLanguageOverrides,
            ignored.title,
            format!("`{}` is ignored while `adaptive` is `True`.", ignored.key),
        );
    }
    if has_voice {
        report.add(Code::VoiceAdaptiveConflict, adaptive.title, "`adaptive` has no effect on a voice call.");
    }
}

fn check_voice(voice: &Settings, agent: Option<&Settings>, report: &mut Report) {
    if let Some(newer) = voice.0.iter().find(|setting| NEWER_VOICE.contains(&&*setting.key)) {
        for older in voice
            .0
            .iter()
            .filter(|setting| !NEWER_VOICE.contains(&&*setting.key) && setting.key != "additional_configs")
        {
            let message = format!(
                "`{}` is an older voice setting, and cannot be mixed with newer ones such as `{}`.",
                older.key, newer.key
            );
            report.add(Code::VoiceVersionMixing, older.title, message);
        }
    }
    let own = voice.block("language");
    let takes_all = own.is("all_additional_locales");
    let declared = agent.map(locales).unwrap_or_default();
    let mut spoken = locales(own);
    match (voice.get("language"), agent) {
        (Some(block), None) if !takes_all => {
            report.add(
                Code::VoiceLanguageMissingLanguageBlock,
                block.title,
                "Voice has languages, but the agent has no `language` block.",
            );
        }
        (Some(_), Some(agent)) if !takes_all && !agent.is("all_additional_locales") => {
            for (locale, span) in
                spoken.iter().filter(|(locale, _)| declared.iter().all(|(known, _)| known != locale))
            {
                report.add(
                    Code::VoiceLanguageNotDeclared,
                    *span,
                    format!("`{locale}` is not among the locales of the agent's `language` block."),
                );
            }
        }
        (None, _) => spoken.extend(declared.first()),
        _ => spoken.extend(&declared),
    }
    for settings in voice
        .block("language_settings")
        .0
        .iter()
        .filter(|settings| spoken.iter().all(|(locale, _)| settings.key != *locale))
    {
        report.add(
            Code::VoiceLanguageSettingsNotDeclared,
            settings.title,
            format!("`{}` is not among the languages of voice.", settings.key),
        );
    }
}
