//! The subagents that most agents have besides those for their own business, known by their names.

use crate::words::{has_any, plain, spoken};
use tableread_language::program::{Program, Subagent, Tool, ToolKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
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
        "off topic, offtopic, out of scope, unrelated, fuera de, fuera tema, fuera alcance, fora de, fora do, no relacionad*",
        "goes off topic, is off topic, off topic request*, off topic question*",
    ),
    (
        Role::Ambiguous,
        "ambig*, clarif*, vague, unclear, poco clar*",
        "too ambiguous, es ambigua, demasiado ambigua",
    ),
    (
        Role::Escalation,
        "escalat*, escalacion, escalamiento, escalado, escalar, escalonamento, human, humano, humana, handoff, hand off, live agent, \
         con agente, a agente, asesor, ejecutivo, atendente, transbordo, derivacion, derivar",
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
        "",
    ),
];

impl Role {
    pub fn of(subagent: &Subagent) -> Option<Role> {
        let name = spoken(&subagent.name);
        let by_name = ROLES.iter().find(|(_, names, _)| has_any(&name, names));
        let by_description = || {
            let description = plain(subagent.description());
            ROLES.iter().find(|(.., phrases)| has_any(&description, phrases))
        };
        by_name.or_else(by_description).map(|(role, ..)| *role)
    }

    pub fn of_tool(program: &Program, tool: &Tool) -> Option<Role> {
        match tool.kind {
            ToolKind::Escalate => Some(Role::Escalation),
            _ => Role::of(&program[tool.destination()?]),
        }
    }

    /// Whether it is there for a kind of message, and not for a subject.
    pub fn is_stock(role: Option<Role>) -> bool {
        role.is_some_and(|role| role != Role::General)
    }
}
