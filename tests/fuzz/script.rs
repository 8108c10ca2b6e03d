//! Any text prints back, formats, compiles, draws and runs, as an agent or as a flow.
#![no_main]

use tableread_canvas::{Graph, Look, Looks, draw, pages};
use tableread_ide::{format, highlights};
use tableread_language::Analysis;
use tableread_syntax::{Span, apply};
use tableread_verify::Conversation;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &*String::from_utf8_lossy(bytes);
    let analysis = Analysis::new(text);
    assert_eq!(analysis.tree.print(text), text);
    for diagnostic in &analysis.diagnostics {
        assert!(text.get(diagnostic.span.range()).is_some() && analysis.locate(diagnostic).line > 0);
        diagnostic.fix.iter().for_each(|fix| drop(apply(text, &fix.edits)));
    }
    highlights(&analysis, Span::new(0, text.len())).for_each(drop);
    if let Ok(formatted) = format(&analysis) {
        assert_eq!(format(&Analysis::new(&formatted)).ok(), Some(formatted));
    }
    if let Ok(output) = tableread_compile::compile(&analysis) {
        serde_json::to_string(&output).unwrap();
    }
    for page in pages(&analysis) {
        let mut expanded = Looks::default();
        draw(&analysis, &page.path, &Looks::default(), &[])
            .walk(&mut |block| expanded.set(block.path.clone(), Look::Expanded, true));
        draw(&analysis, &page.path, &expanded, &[]);
    }
    Graph::new(&analysis.program);
    Conversation::new(analysis.program).say("Order 1234 for ana@example.com, please");
});
