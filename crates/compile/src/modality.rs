//! Languages and voice.

use crate::text::{Object, literal, literals, pick, put};
use serde_json::{Value, json};
use tableread_language::program::Settings;

pub(crate) fn modality(settings: &Settings) -> Object {
    let language = settings.get("language").map(|block| language(block.block()));
    let voice = settings.get("modality").map(|block| voice(block.block()));
    let mut parameters = Object::new();
    if language.is_some() || voice.is_some() {
        parameters.insert("language".into(), language.into());
    }
    parameters.extend(voice.map(|voice| ("voice".to_owned(), voice.into())));
    parameters
}

fn language(language: &Settings) -> Object {
    let mut object = pick(language, &["default_locale", "adaptive"]);
    object.insert(
        "additional_locales".into(),
        language.additional_locales().into_iter().map(|(locale, _)| locale).collect(),
    );
    object.insert("all_additional_locales".into(), language.is("all_additional_locales").into());
    object
}

fn voice(voice: &Settings) -> Object {
    let plain = [
        "inbound_filler_words_detection",
        "voice_id",
        "outbound_speed",
        "outbound_style_exaggeration",
        "outbound_stability",
        "outbound_similarity",
    ];
    let mut object = pick(voice, &plain);
    let texts = |settings: &Settings, key| {
        Some(settings.list(key).iter().filter_map(literal).filter(Value::is_string).collect::<Vec<_>>())
            .filter(|texts| !texts.is_empty())
    };
    put(
        &mut object,
        "inbound_keywords",
        texts(voice.block("inbound_keywords"), "keywords").map(|keywords| json!({"keywords": keywords})),
    );
    let fillers =
        voice.items("outbound_filler_sentences").iter().filter_map(|filler| texts(filler, "waiting"));
    put(
        &mut object,
        "outbound_filler_sentences",
        fillers.map(|waiting| json!({"filler_sentences": {"waiting": waiting}})).collect::<Value>(),
    );
    let pronunciations: Vec<_> =
        voice.items("pronunciation_dict").iter().filter(|entry| entry.has("type")).map(literals).collect();
    put(
        &mut object,
        "pronunciation_dict",
        (!pronunciations.is_empty()).then(|| json!({"pronunciations": pronunciations})),
    );
    let mut timing = Object::new();
    voice
        .block("additional_configs")
        .0
        .iter()
        .for_each(|config| put(&mut timing, &config.key, literals(config.block())));
    put(&mut object, "additional_configs", timing);
    object
}
