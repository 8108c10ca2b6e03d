//! The scripts that come with the page. A first visit opens the first.

pub const EXAMPLES: [(&str, &str); 3] = [
    ("Orders behind an identity check", include_str!("../../static/examples/orders.agent")),
    ("A first agent", include_str!("../../static/examples/first.agent")),
    ("Hooks, delegation and escalation", include_str!("../../static/examples/help-desk.agent")),
];
