//! Seeded users who press whatever the canvas shows, on real scripts and on damaged ones.

use crate::inputs::{corpus, own_scripts};
use crate::properties::damaged_scripts;
use crate::support::{errors, for_all, rounds};
use fastrand::Rng;
use tableread_canvas::{
    At, Block, ControlKind, Deed, Form, Look, Looks, Next, Operation, Path, Slot, Spot, Syntax, draw, pages,
    perform,
};
use tableread_ide::History;
use tableread_language::{Analysis, Code};
use tableread_syntax::{Role, Span, difference, line_span};

const WORDS: [&str; 24] = [
    "Hello",
    "\"",
    "\\",
    "\\n",
    "#",
    "# Title",
    "|",
    "| piped",
    "\n",
    "\n\n",
    "\n  - item",
    "😀",
    "é",
    "<b>&amp;</b>",
    "{!",
    "}",
    "{!$Input:x}",
    ":",
    "->",
    "if x:",
    "'",
    " ",
    "\n---\n",
    "```",
];

/// What a user can be told instead of getting an edit, in a script that has no error.
const FAIR_REFUSALS: [&str; 4] = [
    "A branch needs at least one step",
    "This block cannot go there",
    "The name `",
    "This `{!` is never closed",
];

fn accepted_scripts() -> impl Iterator<Item = String> {
    let public =
        corpus().into_iter().flatten().filter(|script| script.accepted).map(|script| script.source());
    let own = own_scripts()
        .into_iter()
        .map(|(_, source)| source)
        .filter(|source| errors(&Analysis::new(source)).is_empty());
    let styles = own.flat_map(|source| {
        [source.replace("\r\n", "\n").replace('\n', "\r\n"), source.replace("    ", "\t"), source]
    });
    styles.filter(|source| errors(&Analysis::new(source)).is_empty()).chain(public)
}

struct User {
    rng: Rng,
    looks: Looks,
}

impl User {
    fn new(text: &str, round: u64) -> User {
        User { rng: Rng::with_seed(text.len() as u64 * 1000 + round), looks: Looks::default() }
    }

    /// Any page, with a few of its blocks expanded.
    fn page(&mut self, analysis: &Analysis) -> Block {
        let path = self.rng.choice(pages(analysis)).unwrap().path;
        for _ in 0..3 {
            draw(analysis, &path, &self.looks, &[]).walk(&mut |block| {
                if block.is_open == Some(false) && self.rng.u8(..3) == 0 {
                    self.looks.set(block.path.clone(), Look::Expanded, true);
                }
            });
        }
        draw(analysis, &path, &self.looks, &[])
    }

    /// Prose cannot start or end in white space, so neither does this.
    fn text(&mut self) -> String {
        format!("a{}z", (0..self.rng.usize(..6)).map(|_| self.rng.choice(WORDS).unwrap()).collect::<String>())
    }

    /// What is typed into a field that holds `value`.
    fn typing(&mut self, syntax: Syntax, value: &str) -> String {
        match syntax {
            Syntax::Text | Syntax::Prose if value.is_empty() || self.rng.bool() => self.text(),
            Syntax::Text | Syntax::Prose => {
                let cuts: Vec<_> = value
                    .match_indices('\n')
                    .map(|(at, _)| at)
                    .filter(|&at| !value[..at].trim().is_empty())
                    .collect();
                let at = self.rng.choice(cuts).unwrap_or(value.len());
                format!("{}{}{}", &value[..at], self.text(), &value[at..])
            }
            Syntax::Number => self.rng.u8(1..).to_string(),
            Syntax::Name => format!("name_{}", self.rng.u16(..)),
            Syntax::Code | Syntax::Script => value.to_owned(),
        }
    }

    fn operations(&mut self, analysis: &Analysis) -> Vec<Operation> {
        let (page, mut blocks) = (self.page(analysis), Vec::new());
        page.walk(&mut |block| blocks.push(block));
        let block = self.rng.choice(&blocks).unwrap();
        let deed = match self.rng.choice(&block.controls).map(|control| (&control.kind, &control.value)) {
            _ if self.rng.u8(..8) == 0 && block.menu.is_some() => {
                let other = self.rng.choice(&blocks).unwrap();
                Spot::beside(&other.path, self.rng.bool())
                    .map(|spot| Operation::Move(block.path.clone(), spot).into())
            }
            _ if self.rng.u8(..4) == 0 => block.menu.clone().map(Deed::from),
            _ if self.rng.u8(..20) == 0 => {
                Some(tableread_canvas::Menu::add(Spot::end(Path::default())).into())
            }
            Some((ControlKind::Field(slot, _), value)) if slot.syntax == Syntax::Prose && self.rng.bool() => {
                slot.menu(analysis, self.rng.usize(..=value.lines().count())).map(Deed::from)
            }
            Some((ControlKind::Field(slot, _), value)) => {
                Some(Operation::Write(slot.clone(), self.typing(slot.syntax, value)).into())
            }
            Some((ControlKind::Button(deed, _) | ControlKind::Switch(deed, _), _)) => Some(deed.clone()),
            _ => None,
        };
        self.follow(analysis, deed.unwrap_or_default())
    }

    /// Picks from menus until something is to be done.
    fn follow(&mut self, analysis: &Analysis, deed: Deed) -> Vec<Operation> {
        match deed.next {
            Some(Next::Menu(menu)) if deed.operations.is_empty() => {
                let typed = format!("New thing {}", self.rng.u16(..));
                let choices = [menu.choices(analysis, ""), menu.choices(analysis, &typed)].concat();
                self.rng.choice(choices).map(|choice| self.follow(analysis, choice.deed)).unwrap_or_default()
            }
            Some(Next::Show(path)) if deed.operations.is_empty() => {
                self.looks.select(path);
                Vec::new()
            }
            _ => deed.operations,
        }
    }
}

fn comments(analysis: &Analysis, except: &[Span]) -> Vec<String> {
    let tokens = analysis
        .tree
        .tokens_from(0)
        .filter(|(role, span)| *role == Role::Comment && !except.iter().any(|gone| gone.contains(*span)));
    tokens.map(|(_, span)| analysis.program.text(span).trim().to_owned()).collect()
}

/// The lines that an operation is about, with any comments indented under them.
fn subject(analysis: &Analysis, operation: &Operation) -> Option<Span> {
    let path = match operation {
        Operation::Write(Slot { path, .. }, _) | Operation::Remove(path) | Operation::Move(path, _) => path,
        Operation::Edit(edits) => return Some(line_span(analysis.source(), edits[0].span)),
        Operation::Insert(..) | Operation::Duplicate(_) => return None,
    };
    let site = Some(path.find(analysis)).filter(|site| site.exists())?;
    let below = &analysis.source()[site.span.start as usize..];
    let length =
        below.split_inclusive('\n').take(site.script().split('\n').count()).map(str::len).sum::<usize>();
    Some(Span { start: line_span(analysis.source(), site.span).start, end: site.span.start + length as u32 })
}

fn assert_gentle(before: &Analysis, after: &Analysis, operations: &[Operation]) {
    let (old, new) = (before.source().as_str(), after.source().as_str());
    let count =
        |analysis: &Analysis, code| analysis.diagnostics.iter().filter(|one| one.code == code).count();
    assert!(after.tree.errors.len() <= before.tree.errors.len(), "{:?}", after.tree.errors);
    let traps = [Code::DroppedStatement, Code::OverriddenGuard, Code::UnsupportedNestedIf];
    assert!(
        traps
            .into_iter()
            .all(|code| count(before, code) > 0 || !errors(before).is_empty() || count(after, code) == 0)
    );
    let crlf = |text: &str| {
        (text.matches("\r\n").count() > 0, text.matches("\r\n").count() < text.matches('\n').count())
    };
    assert!(crlf(old) == crlf(new) || crlf(old) == (true, true), "line ends");
    let opens = |text: &str, space| text.lines().any(|line| line.starts_with(space));
    assert!(
        opens(old, '\t') == opens(new, '\t') && opens(old, ' ') == opens(new, ' ')
            || opens(old, '\t') == opens(old, ' '),
        "indent style"
    );

    match operations {
        [Operation::Write(slot, name)] if slot.syntax == Syntax::Name => {
            assert_only_renamed(before, after, &slot.path, name)
        }
        _ => assert_rest_is_kept(before, after, operations),
    }
}

fn assert_only_renamed(before: &Analysis, after: &Analysis, path: &Path, name: &str) {
    assert!(
        after.source().replace(name, path.name()) == before.source().as_str(),
        "more than the name changed"
    );
    // The platform gives a meaning to the names of channels, and of what it passes to custom subagents.
    let is_free = path.key() != "connection"
        && path.first(1).key() != "modality"
        && path.first(2).key() != "parameters";
    assert!(!is_free || errors(after).len() <= errors(before).len(), "{:?}", errors(after));
}

/// Every comment, and every line that the operations are not about, is still there byte for byte and in its order.
fn assert_rest_is_kept(before: &Analysis, after: &Analysis, operations: &[Operation]) {
    let subjects: Vec<_> = operations.iter().filter_map(|operation| subject(before, operation)).collect();
    let removes = operations.iter().any(|operation| matches!(operation, Operation::Remove(_)));
    let mut left = comments(after, &[]);
    for comment in comments(before, if removes { &subjects } else { &[] }) {
        left.swap_remove(
            left.iter().position(|kept| *kept == comment).unwrap_or_else(|| panic!("lost {comment}")),
        );
    }
    let (mut kept, mut start) = (after.source().lines(), 0);
    for line in before.source().split_inclusive('\n') {
        let span =
            Span::new(start + line.len() - line.trim_start_matches('\u{feff}').len(), start + line.len());
        start += line.len();
        let is_excused = match &operations[0] {
            _ if subjects.iter().any(|subject| subject.start < span.end && span.start < subject.end) => true,
            // What sets a block apart goes with it, and so does the head of a block that is left empty.
            Operation::Remove(path) | Operation::Move(path, _)
                if line.trim().is_empty()
                    || line.trim().starts_with('#')
                    || is_head_above(before, path, span) =>
            {
                true
            }
            _ if removes && operations.len() > 1 => {
                line.trim().is_empty() || line.trim_end().ends_with([':', '>'])
            }
            // Prose makes room: a placeholder goes, a line gets its own `|`, or text moves under `->`.
            Operation::Insert(spot, _) | Operation::Move(_, spot) => {
                let prose = spot.parent.find(before);
                let is_reshaped = matches!(spot.at, At::Prose(..))
                    || !before.program.text(prose.span).lines().next().unwrap_or("").contains("->")
                        && spot.parent.key() == "instructions";
                matches!(line.trim(), "|" | "empty")
                    || is_reshaped && line_span(before.source(), prose.span).contains(span) && prose.exists()
            }
            _ => line.trim() == "empty",
        };
        let line = line.trim_end_matches(['\r', '\n']).trim_start_matches('\u{feff}');
        assert!(
            is_excused || kept.any(|other| other.trim_start_matches('\u{feff}') == line),
            "lost {line:?}"
        );
    }
}

fn is_head_above(analysis: &Analysis, path: &Path, line: Span) -> bool {
    (1..path.steps().len()).any(|depth| line.contains(path.first(depth).find(analysis).span.before()))
}

/// What the page shows in the field of `slot`.
fn read(analysis: &Analysis, slot: &Slot) -> Option<String> {
    let (mut looks, mut found) = (Looks::default(), None);
    looks.select(slot.path.then(tableread_canvas::Step::Line(0)));
    draw(analysis, &slot.path.first(1), &looks, &[]).walk(&mut |block| {
        let fields = block.controls.iter().filter(|control| match &control.kind {
            ControlKind::Field(shown, _) => shown == slot,
            _ => block.form == Form::Setting && *slot == Slot::new(block.path.clone(), Syntax::Text),
        });
        found = fields.map(|control| control.value.clone()).next().or(found.take());
    });
    found
}

#[test]
fn random_operations_are_gentle_read_back_and_undo() {
    for_all(accepted_scripts(), |text| {
        for round in 0..rounds().div_ceil(20) {
            let (mut user, mut analysis, mut history) =
                (User::new(text, round), Analysis::new(text), History::default());
            let mut done = 0;
            while done < 8 {
                let operations = user.operations(&analysis);
                if operations.is_empty() {
                    continue;
                }
                let outcome = match perform(&analysis, &operations) {
                    Ok(outcome) => outcome,
                    Err(_) if matches!(operations[..], [Operation::Move(..)]) => continue,
                    Err(_) if matches!(&operations[..], [Operation::Remove(path)] if path.key() == "schema") =>
                    {
                        continue;
                    }
                    Err(reason) if FAIR_REFUSALS.iter().any(|fair| reason.starts_with(fair)) => continue,
                    Err(reason) => panic!("{operations:?}: {reason}"),
                };
                println!("{operations:?}\n{:?}", difference(analysis.source(), outcome.analysis.source()));
                assert_gentle(&analysis, &outcome.analysis, &operations);
                if let [Operation::Write(slot, typed)] = &operations[..]
                    && matches!(slot.syntax, Syntax::Text | Syntax::Prose)
                {
                    assert_eq!(read(&outcome.analysis, slot).as_ref(), Some(typed));
                }
                history.record(analysis.source(), outcome.analysis.source(), (), false);
                (analysis, done) = (outcome.analysis, done + 1);
            }
            let undone = std::iter::successors(Some(analysis.source().to_string()), |text| {
                history.go(true, text, ()).map(|(text, ())| text)
            });
            assert!(undone.last().unwrap() == text);
        }
    });
}

#[test]
fn operations_on_damaged_scripts_never_panic_or_add_syntax_errors() {
    for_all(damaged_scripts().step_by(4), |text| {
        let (mut user, analysis) = (User::new(text, 0), Analysis::new(text));
        let count = |analysis: &Analysis| {
            analysis.diagnostics.iter().filter(|one| one.code == Code::SyntaxError).count()
        };
        for _ in 0..12 {
            let operations = user.operations(&analysis);
            if let Ok(outcome) = perform(&analysis, &operations) {
                assert!(count(&outcome.analysis) <= count(&analysis), "{operations:?}");
            }
        }
    });
}

/// Every block of every page, with nothing collapsed.
fn each_block(analysis: &Analysis, visit: &mut dyn FnMut(&Block)) {
    for page in pages(analysis) {
        let mut looks = Looks::default();
        for _ in 0..3 {
            draw(analysis, &page.path, &looks.clone(), &[])
                .walk(&mut |block| looks.set(block.path.clone(), Look::Expanded, true));
        }
        draw(analysis, &page.path, &looks, &[]).walk(&mut |block| visit(block));
    }
}

#[test]
fn nearly_all_of_a_real_script_has_a_form() {
    let (mut blocks, mut scripts) = (0, Vec::new());
    for text in accepted_scripts() {
        each_block(&Analysis::new(text), &mut |block| {
            blocks += 1;
            scripts.extend(
                (block.form == Form::Script)
                    .then(|| block.controls[0].value.chars().take(70).collect::<String>()),
            );
        });
    }
    println!("{} of {blocks} blocks are script", scripts.len());
    assert!(scripts.len() * 200 < blocks, "{scripts:#?}");
}

#[test]
fn a_field_that_is_written_as_it_is_changes_nothing() {
    for_all(accepted_scripts().filter(|text| text.len() < 200 * rounds() as usize), |text| {
        let analysis = Analysis::new(text);
        each_block(&analysis, &mut |block| {
            for control in block.controls.iter().filter(|control| !control.value.is_empty()) {
                if let ControlKind::Field(slot, _) = &control.kind {
                    let after = perform(&analysis, &[Operation::Write(slot.clone(), control.value.clone())])
                        .map(|outcome| difference(text, outcome.analysis.source()));
                    assert!(
                        after.as_ref().is_ok_and(|edit| edit.span.range().is_empty() && edit.text.is_empty()),
                        "{slot:?} {:?} {after:?}",
                        control.value
                    );
                }
            }
        });
    });
}
