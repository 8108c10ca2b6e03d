//! The mock's own sentences, in the language of the script.

use crate::words::plain;
use tableread_language::program::Program;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tongue {
    English,
    Spanish,
    Portuguese,
}

/// English, Spanish and Portuguese. `{}` takes a value.
pub(crate) type Phrase = [&'static str; 3];

pub(crate) const AND: Phrase = ["and", "y", "e"];
pub(crate) const OR: Phrase = ["or", "o", "ou"];
pub(crate) const YES: Phrase = ["yes", "sí", "sim"];
pub(crate) const NO: Phrase = ["no", "no", "não"];
pub(crate) const NONE: Phrase = ["none", "nada", "nada"];
pub(crate) const YES_OR_NO: Phrase = ["{}: yes or no?", "{}: ¿sí o no?", "{}: sim ou não?"];
pub(crate) const WHICH: Phrase = ["Which {}?", "¿Qué {}?", "Qual {}?"];
pub(crate) const WHAT_IS_YOUR: Phrase = ["What is your {}?", "¿Cuál es tu {}?", "Pode informar seu {}?"];
pub(crate) const WHAT_IS_THE: Phrase = ["What is the {}?", "¿Me indicas: {}?", "Pode informar: {}?"];
pub(crate) const WHAT_ARE_THE: Phrase = ["What are the {}?", WHAT_IS_THE[1], WHAT_IS_THE[2]];
pub(crate) const CONFIRM: Phrase =
    ["Shall I go ahead with “{}”?", "¿Sigo adelante con “{}”?", "Posso seguir com “{}”?"];
pub(crate) const DECLINED: Phrase =
    ["All right, I have not done that.", "De acuerdo, no lo he hecho.", "Tudo bem, não fiz isso."];
pub(crate) const FAILED: Phrase =
    ["Sorry, that did not work: {}", "Lo siento, no ha funcionado: {}", "Desculpe, não funcionou: {}"];
pub(crate) const DONE: Phrase = ["Done: {}.", "Hecho: {}.", "Feito: {}."];
pub(crate) const NOTED: Phrase =
    ["Thanks, I have noted that.", "Gracias, lo he anotado.", "Obrigado, anotei."];
pub(crate) const LEFT: Phrase =
    ["All right, we can leave that.", "De acuerdo, lo dejamos.", "Tudo bem, deixamos assim."];
pub(crate) const OFFER: Phrase = ["I can help with {}.", "Puedo ayudarte con {}.", "Posso ajudar com {}."];
pub(crate) const OPEN_OFFER: Phrase = ["How can I help?", "¿En qué puedo ayudarte?", "Como posso ajudar?"];
pub(crate) const WELCOME: Phrase = ["You are welcome.", "De nada.", "De nada."];
pub(crate) const GOODBYE: Phrase = ["Goodbye.", "Hasta luego.", "Até logo."];
pub(crate) const REFUSAL: Phrase =
    ["I cannot do that. {}", "No puedo hacer eso. {}", "Não posso fazer isso. {}"];
pub(crate) const NOT_NOW: Phrase =
    ["I cannot do that just now.", "Ahora mismo no puedo hacer eso.", "Agora não consigo fazer isso."];
pub(crate) const NO_PERSON: Phrase = [
    "I cannot bring in a person from here.",
    "Desde aquí no puedo pasarte con una persona.",
    "Daqui não consigo chamar uma pessoa.",
];
pub(crate) const HELLO: Phrase = ["Hello. {}", "Hola. {}", "Olá. {}"];
pub(crate) const MORE: Phrase = ["Could you tell me more?", "¿Puedes contarme más?", "Pode me contar mais?"];
pub(crate) const UNSURE: Phrase = [
    "I am not sure that I can help with that. {}",
    "No creo que pueda ayudarte con eso. {}",
    "Acho que não consigo ajudar com isso. {}",
];
pub(crate) const SUBJECT: Phrase = [
    "That is a matter for {}. A real model would answer from its instructions.",
    "Eso corresponde a {}. Un modelo real respondería según sus instrucciones.",
    "Isso é com {}. Um modelo real responderia conforme as instruções.",
];
pub(crate) const STAND_IN: Phrase = [
    "A real model would answer this: “{}”",
    "Un modelo real respondería a esto: “{}”",
    "Um modelo real responderia a isto: “{}”",
];
pub(crate) const NEED_HELP: Phrase =
    ["I need help with {}", "Necesito ayuda con {}", "Preciso de ajuda com {}"];
pub(crate) const GREETING: Phrase = ["Hello", "Hola", "Olá"];

/// Common words that only one of the languages has.
const TELLTALES: [(Tongue, &str); 3] = [
    (Tongue::Portuguese, "ola voce com nao em um uma os da ao posso ajudar"),
    (Tongue::Spanish, "hola el los las del con y en un una puedo soy tu"),
    (Tongue::English, "hi hello the and to of you i with can"),
];

impl Tongue {
    /// By the welcome message, which is written for users; else by the locale; else by the descriptions.
    pub fn of(program: &Program) -> Tongue {
        let by_words = |text: &str| {
            let text = plain(text);
            let count = |words: &str| {
                text.split(' ').filter(|word| words.split(' ').any(|known| known == *word)).count()
            };
            TELLTALES
                .iter()
                .map(|(tongue, words)| (count(words), *tongue))
                .filter(|(count, _)| *count > 0)
                .max_by_key(|(count, _)| *count)
                .map(|(_, tongue)| tongue)
        };
        let by_locale = || match program.settings.block("language").text("default_locale")?.get(..2)? {
            "es" => Some(Tongue::Spanish),
            "pt" => Some(Tongue::Portuguese),
            _ => None,
        };
        let descriptions = || {
            program
                .subagents
                .iter()
                .take(3)
                .map(|subagent| subagent.description())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let welcome = program.message("welcome").and_then(|welcome| by_words(&program.unfilled(welcome)));
        welcome.or_else(by_locale).or_else(|| by_words(&descriptions())).unwrap_or(Tongue::English)
    }

    pub fn say(self, phrase: Phrase) -> String {
        phrase[self as usize].to_owned()
    }

    pub fn fill(self, phrase: Phrase, value: &str) -> String {
        phrase[self as usize].replace("{}", value)
    }

    pub fn list(self, items: &[impl AsRef<str>], conjunction: Phrase) -> String {
        let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
        match items.split_last() {
            Some((last, others @ [_, ..])) => {
                format!("{} {} {last}", others.join(", "), conjunction[self as usize])
            }
            _ => items.concat(),
        }
    }
}
