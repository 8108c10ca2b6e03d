//! The subagents that most agents have besides those for their own business, known by their names.

use crate::words::{has_any, plain, spoken};
use tableread_language::program::{Program, Subagent, Tool, ToolKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Guardrail,
    OffTopic,
    Ambiguous,
    Escalation,
    Farewell,
    Greeting,
    /// Answers whatever is about the business but fits nowhere else.
    General,
}

/// Words in the name, and phrases in the description. Earlier rows win.
const ROLES: [(Role, &str, &str); 7] = [
    (
        Role::Guardrail,
        "inappropriate, injection, reverse engineering, abuse, guardrail*, inapropiad*, jailbreak",
        "",
    ),
    (
        Role::OffTopic,
        "off topic, offtopic, out of scope, unrelated, unsupported, fuera de, fuera tema, fuera alcance, fora de, fora do, no relacionad*, \
         no soportad*, otros temas",
        "off topic, out of scope, unrelated, nothing to do with, outside the scope, outside of, not related, anything else, everything else, \
         ajen*, no relacionad*, no esta relacionad*, no tiene que ver, no tienen que ver, no tenga que ver, nada que ver, sin relacion, fuera de tema, \
         fuera del tema, fuera del alcance, fuera de alcance, fuera del ambito, fuera de los, no corresponde*, todo lo demas, fora do escopo, nao relacionad*, sem relacao",
    ),
    (
        Role::Ambiguous,
        "ambig*, clarif*, vague, unclear, poco clar*, no clar*, esclarec*, repregunta*",
        "ambigu*, vague, unclear, not clear, vago, vagos, vaga o, vagas, imprecis*, poco clar*, no queda clar*, no esta clar*, no es clar*, no se entiende, nao esta clar*",
    ),
    (
        Role::Escalation,
        "escalat*, escalacion, escalamiento, escalado, escalar, escalonamento, human, humano, humana, handoff, hand off, live agent, \
         hablar con, con agente, a agente, asesor, ejecutivo, operador, atendente, transbordo, derivacion, derivar",
        "live human agent",
    ),
    (
        Role::Farewell,
        "goodbye, farewell, closing, wrap up, end conversation, end session, despedida, cierre, encerramento",
        "",
    ),
    (Role::Greeting, "greet*, welcome, saludo*, bienvenida, saudacao, boas vindas", ""),
    (
        Role::General,
        "faq*, general, generales, generalfaq, knowledge, fallback, frecuentes, frequentes, conocimiento, gerais, duvidas",
        "general questions, general information, frequently asked, preguntas frecuentes, preguntas generales, informacion general, dudas generales",
    ),
];

/// A description that is longer, or a subagent with actions, may mention such a phrase in passing.
const SHORT_DESCRIPTION: usize = 240;

impl Role {
    pub fn of(subagent: &Subagent) -> Option<Role> {
        let name = spoken(&subagent.name);
        let by_name = ROLES.iter().find(|(_, names, _)| has_any(&name, names)).map(|(role, ..)| *role);
        let only_escalates = || {
            let escalates = |tool: &Tool| matches!(tool.kind, ToolKind::Escalate);
            let is_aside = |tool: &Tool| escalates(tool) || tool.destination().is_some();
            subagent.tools.first().is_some_and(escalates)
                && subagent.tools.iter().all(is_aside)
                && subagent.tools.len() <= 2
        };
        let is_plain = subagent.actions.is_empty() && subagent.description().len() <= SHORT_DESCRIPTION;
        let description = if is_plain { plain(subagent.description()) } else { String::new() };
        by_name
            .or_else(|| Role::described(&description))
            .or_else(|| only_escalates().then_some(Role::Escalation))
    }

    fn described(plain_text: &str) -> Option<Role> {
        ROLES.iter().find(|(.., phrases)| has_any(plain_text, phrases)).map(|(role, ..)| *role)
    }

    pub fn of_tool(program: &Program, tool: &Tool) -> Option<Role> {
        match tool.kind {
            ToolKind::Escalate => Some(Role::Escalation),
            _ => {
                let destination = &program[tool.destination()?];
                let own_words = tool
                    .description
                    .as_deref()
                    .filter(|text| destination.actions.is_empty() && text.len() <= SHORT_DESCRIPTION);
                Role::of(destination).or_else(|| Role::described(&plain(own_words?)))
            }
        }
    }

    /// Whether it is there for a kind of message, and not for a subject.
    pub fn is_stock(role: Option<Role>) -> bool {
        role.is_some_and(|role| role != Role::General)
    }
}
