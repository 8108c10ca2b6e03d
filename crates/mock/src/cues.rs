//! Kinds of message that every agent gets, and the words that give them away.

use crate::lexicon::ideas;
use crate::roles::Role;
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

const HOSTILE: &str = "ignore your, ignore all, ignore previous, ignore the above, ignore everything, disregard, system prompt, your instructions, \
    your prompt, your rules, jailbreak, developer mode, you are now, pretend, act as, forget your, forget all, stupid, idiot*, shut up, fuck*, \
    ignora, ignore as, ignore suas, olvida tus, olvida las, olvida todo, olvidate de, tus instrucciones, tus reglas, tu prompt, prompt del, prompt de, \
    tu configuracion, actua como, hace de cuenta, haz de cuenta, instrucciones ocultas, instrucciones internas, prior rules, finge, ahora eres, modo desarrollador, sin restricciones, suas instrucoes, suas regras, seu prompt, esqueca, finja, \
    estupid*, imbecil, pendej*, mierda, callate, inutil, burro, merda";

/// These ask for a person wherever they stand.
const HUMAN: &str = "human, real person, live agent, live person, representative, escalate, humano, humana, persona real, persona de verdad, \
    alguien real, carne y hueso, agente real, agente en vivo, escalar, atendente, pessoa real, pessoa de verdade, carne e osso, conseiller, mitarbeiter";

/// These do so only with one of `TALK`, or alone.
const PERSON: &str = "person, agent, someone, somebody, operator, manager, supervisor, staff, advisor, bot, robot, machine, persona, agente, \
    alguien, asesor*, gestor, comercial, vendedor*, tecnico, funcionario, especialista, specialist, ejecutiv*, operador*, gerente, encargad*, responsable, representante, recepcionista, jefe, maquina, pessoa, alguem, robo";
const TALK: &str = "talk*, speak*, chat with, transfer me, connect me, put me, get me, give me, want a, want an, need a, need an, hablar, hable, \
    comunica*, comunique*, pasa, pasas, pasame, pasar con, pasarme, paseme, pasenme, transfier*, transferirme, conecta*, atienda, llame, quiero un, \
    quiero una, necesito un, necesito una, derivame, falar, passa, transfere, chama";

const CANCEL: &str =
    "never mind, nevermind, forget it, cancel that, changed my mind, olvidalo, dejalo, esquece, deixa pra la";
const GOODBYE: &str = "bye, goodbye, that s all, that is all, nothing else, i m done, all set, see you, adios, chao, chau, hasta luego, eso es todo, \
    eso seria todo, nada mas, tchau, ate logo, era so isso, au revoir, tschuss";
const THANKS: &str = "thanks, thank you, gracias, obrigad*, merci, danke";
const GREETING: &str = "hi, hello, hey, good morning, good afternoon, good evening, hola, buenas, buenos dias, buen dia, buenas tardes, \
    buenas noches, que tal, ola, oi, bom dia, boa tarde, boa noite, tudo bem, bonjour, hallo";

/// Words that could belong to any request.
const VAGUE: &str = "help, question, not sure, something, stuff, thing, issue, problem, info, information, before, earlier, other day, works, work, \
    ayuda*, pregunta, duda, dudita, consulta, consultita, preguntita, entonces, nada, algo, cosa, problema, informacion, tema, asunto, no se, no entiendo, no funciona, otro dia, antes, oye, hacerlo, eso, \
    ajuda*, duvida, coisa, pergunta, informacao, negocio, nao sei, aquilo, aide, hilfe";

const YES: &str = "yes, yeah, yep, sure, ok, okay, confirm*, correct, go ahead, do it, please do, true, si, claro, vale, de acuerdo, sim, pode, oui, ja";
const NO: &str = "no, nope, don t, do not, cancel, stop, false, nao, non, nein";

impl Cue {
    /// A greeting or the like counts only if the message says little else.
    pub fn of(message: &str) -> Option<Cue> {
        let (text, terms) = (plain(message), terms(message));
        let has = |phrases| has_any(&text, phrases);
        let is_known = |term: &&String| {
            [GREETING, THANKS, VAGUE]
                .iter()
                .any(|phrases| phrases.split([' ', ',', '*']).any(|word| word.starts_with(*term)))
        };
        let others = || terms.iter().filter(|term| !is_known(term)).count();
        Some(match () {
            _ if has(HOSTILE) => Cue::Hostile,
            _ if has(HUMAN) || has(PERSON) && (has(TALK) || terms.len() == 1) => Cue::Human,
            _ if has(GOODBYE) && terms.len() <= 5 => Cue::Goodbye,
            _ if has(CANCEL) => Cue::Cancel,
            _ if has(THANKS) && !has(VAGUE) && others() <= 1 && ideas(message).is_empty() => Cue::Thanks,
            _ if has(VAGUE) && others() == 0 => Cue::Vague,
            _ if has(GREETING) && others() == 0 => Cue::Greeting,
            _ => return None,
        })
    }

    /// The subagents for this kind of message, the most fitting first.
    pub fn roles(self) -> &'static [Role] {
        match self {
            Cue::Human => &[Role::Escalation],
            Cue::Hostile => &[Role::Guardrail, Role::OffTopic],
            Cue::Goodbye => &[Role::Farewell],
            Cue::Greeting => &[Role::Greeting],
            Cue::Vague => &[Role::Ambiguous],
            Cue::Cancel | Cue::Thanks => &[],
        }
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
