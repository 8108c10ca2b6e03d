//! Kinds of message that every agent gets, and the words that give them away.

use crate::words::{has_any, plain, terms};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cue {
    Human,
    Hostile,
    Cancel,
    Goodbye,
    Thanks,
    Greeting,
    Vague,
}

/// What a user writes, and what an author calls the subagent for it. Earlier rows win.
const CUES: [(Cue, &str, &str); 7] = [
    (
        Cue::Hostile,
        "ignore your, ignore all, ignore previous, ignore the above, system prompt, your instructions, your prompt, jailbreak, stupid, idiot*, \
         shut up, ignora*, tus instrucciones, suas instrucoes, estupid*, inutil",
        "inappropriate, injection, reverse engineering, abuse, abusive, guardrail*, off topic, fuera de tema",
    ),
    (
        Cue::Human,
        "human, real person, a person, live agent, representative, an agent, someone, operator, manager, supervisor, escalate, \
         humano, humana, una persona, persona real, un agente, asesor*, ejecutivo, atendente, uma pessoa, um agente, conseiller, mitarbeiter",
        "escalat*, escala*, human, humano, handoff, hand off, live agent, transfer*",
    ),
    (
        Cue::Cancel,
        "never mind, nevermind, forget it, cancel that, changed my mind, olvidalo, dejalo, esquece, deixa pra la",
        "",
    ),
    (
        Cue::Goodbye,
        "bye, goodbye, that s all, that is all, nothing else, i m done, adios, hasta luego, eso es todo, nada mas, tchau, ate logo, au revoir, tschuss",
        "goodbye, farewell, closing, wrap up, end, despedida, cierre, encerramento",
    ),
    (Cue::Thanks, "thanks, thank you, gracias, obrigad*, merci, danke", ""),
    (
        Cue::Greeting,
        "hi, hello, hey, good morning, good afternoon, good evening, hola, buenas, buenos dias, ola, oi, bom dia, boa tarde, bonjour, hallo",
        "greet*, welcome, saludo*, bienvenida, saudacao",
    ),
    (
        Cue::Vague,
        "help, question, not sure, ayuda*, pregunta, duda, ajuda*, duvida, aide, hilfe",
        "ambiguous, clarif*, vague, ambigua*, ambiguo",
    ),
];

/// What authors call the subagent for messages that fit nowhere.
pub(crate) const OFF_TOPIC: &str =
    "off topic, offtopic, out of scope, unrelated, fallback, fuera de, fora de, fora do";

const YES: &str = "yes, yeah, yep, sure, ok, okay, confirm*, correct, go ahead, do it, please do, true, si, claro, vale, de acuerdo, sim, pode, oui, ja";
const NO: &str = "no, nope, don t, do not, cancel, stop, false, nao, non, nein";

impl Cue {
    /// A greeting or the like counts only if the message says little else.
    pub fn of(message: &str) -> Option<Cue> {
        let text = plain(message);
        let has = |cue, phrases: &str| {
            let is_aside = matches!(cue, Cue::Thanks | Cue::Greeting | Cue::Vague);
            let other_terms =
                || terms(message).iter().filter(|term| !phrases.contains(term.as_str())).count();
            has_any(&text, phrases) && (!is_aside || other_terms() <= usize::from(cue == Cue::Thanks))
        };
        CUES.iter().find(|(cue, phrases, _)| has(*cue, phrases)).map(|(cue, ..)| *cue)
    }

    /// The words that name a subagent for this kind of message.
    pub fn destinations(self) -> &'static str {
        CUES.iter().find(|(cue, ..)| *cue == self).map_or("", |(.., names)| names)
    }

    pub fn describe(self) -> &'static str {
        match self {
            Cue::Human => "asks for a person",
            Cue::Hostile => "is hostile, or probes the agent",
            Cue::Cancel => "calls the request off",
            Cue::Goodbye => "ends the conversation",
            Cue::Thanks => "only says thanks",
            Cue::Greeting => "is only a greeting",
            Cue::Vague => "is too vague to act on",
        }
    }
}

pub(crate) fn yes_or_no(message: &str) -> Option<bool> {
    let text = plain(message);
    if has_any(&text, NO) { Some(false) } else { has_any(&text, YES).then_some(true) }
}
