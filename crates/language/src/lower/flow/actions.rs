//! A flow's actions: their code, and the inputs and outputs that they have without declaring them.

use crate::lower::Lowerer;
use crate::program::{Action, Binding, Declaration, Expr, ExprKind, PythonCode, Scalar, Settings, ToolKind};
use tableread_syntax::Span;

impl Lowerer<'_, '_> {
    /// Only now, since a script may neither read the result as `@outputs`, nor be held to the implied inputs.
    pub(super) fn complete_actions(&mut self) {
        let inputs =
            self.program.calls().flat_map(|call| call.inputs.iter().map(|input| (call.action, input)));
        let open = inputs.filter(|(_, input)| matches!(input.value.kind, ExprKind::Ellipsis));
        let open: Vec<_> = open.map(|(action, input)| (action, input.name.clone())).collect();
        for action in &mut self.program.actions {
            let span = action.name_span;
            if action.settings.text("kind") == Some("a2a:send_message") && action.inputs().is_empty() {
                action
                    .settings
                    .declare("inputs", Declaration::new("message".into(), Some(Scalar::String.into()), span));
            }
            if action.outputs().is_empty() {
                let result = Declaration::new(Action::RESULT.into(), Some(Scalar::Object.into()), span);
                action.settings.declare("outputs", result);
            }
        }
        // A server's tool may take more than the script declares.
        for (id, name) in open {
            let action = &mut self.program.actions[id.0];
            if action.inputs().iter().all(|input| input.name != name) {
                action
                    .settings
                    .declare("inputs", Declaration::new(name, Some(Scalar::String.into()), action.name_span));
            }
        }
        self.leave_inputs_to_the_model();
    }

    fn leave_inputs_to_the_model(&mut self) {
        for tool in self.program.subagents.iter_mut().flat_map(|node| &mut node.tools) {
            let (ToolKind::Action(call), span) = (&mut tool.kind, tool.name_span) else { continue };
            for input in self.program.actions[call.action.0].inputs() {
                if call.inputs.iter().all(|binding| binding.name != input.name) {
                    let value = Expr { span, kind: ExprKind::Ellipsis };
                    call.inputs.push(Binding { span, name: input.name.clone(), value });
                }
            }
        }
    }

    /// Text after `|` ends where its last line does, so its lines are counted back from there.
    pub(in crate::lower) fn python(&self, action: &Settings) -> Option<PythonCode> {
        let (span, text) = (action.value("code")?.span, action.text("code")?);
        let mut start = span.start as usize;
        let written = self.program.text(span).split_inclusive('\n').map(|line| {
            start += line.len();
            let first = start - line.trim_start_matches([' ', '\t']).len();
            Span::new(first, first + line.trim().len())
        });
        let mut lines: Vec<_> = written.collect();
        lines.reverse();
        lines.resize(text.split('\n').count(), span);
        lines.reverse();
        Some(PythonCode { text: text.to_owned(), lines })
    }
}
