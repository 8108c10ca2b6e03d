//! Breadth first over the states of one cone: by turns, and within a turn by model calls.

use crate::cone::Cone;
use crate::facts::Cell;
use crate::moves::{Family, Moves, Source};
use crate::origins::Origin;
use crate::subject::Subject;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;
use tableread_language::program::{SystemVariable, VariableId};
use tableread_runtime::value::Value;
use tableread_runtime::{Event, Machine, Outcome, Pause, Step, TURN_LIMIT, turn_limit};

/// Roughly what a search may hold, in bytes. The allocator can take twice that.
const MEMORY: usize = 64_000_000;

/// A move counts once more for so many steps or tools, so that the limit on moves is one on time.
const LONG_MOVE: usize = 64;

/// How far a search went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Extent {
    /// Through every conversation of this many turns.
    Turns(usize),
    /// Through every state.
    Whole,
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub turns: usize,
    pub moves: usize,
    /// After this many moves, the search ends as soon as it has been through `fair_turns`.
    pub fair_moves: usize,
    pub fair_turns: usize,
}

/// Moves, each by its family and its number in it.
pub type Path = Vec<(Source, u64)>;

/// One move, as those who look for something see it.
pub struct Stride<'s> {
    pub steps: &'s [Step],
    /// The machine after those steps.
    pub machine: &'s Machine,
    /// Whether the steps end in a circle of transitions that the model has no say in.
    pub is_loop: bool,
    /// In moves.
    pub cost: usize,
    /// By slot, before the steps.
    marks: &'s [(u32, Origin)],
    slots: &'s [Option<usize>],
}

impl Stride<'_> {
    /// Before the steps. `None` if the cone does not follow it.
    pub fn origin(&self, variable: VariableId) -> Option<Origin> {
        Some(self.marks[self.slots[variable.0]?].1)
    }
}

pub trait Observer {
    /// `path` gives the moves up to here. Returns whether there is more to look for.
    fn see(&mut self, stride: &Stride, path: &dyn Fn() -> Path) -> bool;
}

#[derive(Clone)]
struct Node {
    machine: Machine,
    pause: Option<Pause>,
    /// For each variable in the cone, its class and origin.
    marks: Rc<[(u32, Origin)]>,
    /// The entries into subagents since the model last decided.
    unasked: usize,
    /// Its last move, as an index into the trail.
    trail: usize,
}

pub struct Search<'a, 'b> {
    subject: &'b Subject<'a>,
    cone: &'b Cone<'a>,
    pub moves: Moves<'a, 'b>,
    /// By variable, its place among a node's marks.
    slots: Vec<Option<usize>>,
    /// Each move with the index of the one before.
    trail: Vec<(usize, (Source, u64))>,
    /// By state, the least of the turn's limits that was used up on getting there.
    seen: FxHashMap<u64, usize>,
    /// Whether a turn has run into its limit. From then on, a state is worth another visit with more to spare.
    has_run_out: bool,
    /// A scout follows only a state in which some variable has a class that it never had at that place. It gets far
    /// quickly, but proves nothing.
    is_scouting: bool,
    held: usize,
    made: usize,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(subject: &'b Subject<'a>, cone: &'b Cone<'a>, is_scouting: bool) -> Self {
        let mut places = 0..;
        let slot = |index| {
            cone.needs.contains_key(&Cell::Variable(VariableId(index))).then(|| places.next()).flatten()
        };
        let slots = (0..subject.facts.writes.len()).map(slot).collect();
        let moves = Moves::new(subject, cone);
        Search {
            subject,
            cone,
            moves,
            slots,
            trail: vec![(0, (Source::Context, 0))],
            seen: FxHashMap::default(),
            has_run_out: false,
            is_scouting,
            held: 0,
            made: 0,
        }
    }

    /// `None` if the observer ended it.
    pub fn run(&mut self, bounds: Bounds, observer: &mut dyn Observer) -> Option<Extent> {
        let root = Node {
            machine: self.subject.start.clone(),
            pause: None,
            marks: Rc::new([]),
            unasked: 0,
            trail: 0,
        };
        let most_tools =
            self.subject.facts.program.subagents.iter().map(|subagent| subagent.tools.len()).max();
        let weight = 700 + 8 * (self.slots.len() + self.cone.needs.len() + most_tools.unwrap_or(0));
        let (mut now, mut later) = (VecDeque::from([root]), VecDeque::new());
        for turn in 0_usize.. {
            while let Some(node) = now.pop_front() {
                // What an action returns costs the model nothing, so those states keep their place in the queue.
                let mut free = Vec::new();
                let choices = self.choices(&node);
                for (family, index) in choices
                    .into_iter()
                    .flat_map(|(family, numbers)| numbers.map(move |index| (family.clone(), index)))
                {
                    let number = (family.source, index);
                    let waiting = now.len() + later.len() + free.len();
                    if self.made >= bounds.moves
                        || self.held + waiting * weight + (self.trail.len() + self.seen.len()) * 32 > MEMORY
                    {
                        return Some(Extent::Turns(turn.saturating_sub(1)));
                    }
                    let mut child = node.clone();
                    child.pause = Some(self.moves.nth(&family, index).make(&mut child.machine));
                    if self.follow(&node, &mut child, number, observer)?
                        && self.is_first(&child, &child.marks, None)
                    {
                        self.trail.push((node.trail, number));
                        child.trail = self.trail.len() - 1;
                        match child.pause {
                            Some(Pause::Done(_)) => later.push_back(child),
                            Some(Pause::Action(_)) => free.push(child),
                            _ => now.push_back(child),
                        }
                    }
                }
                free.into_iter().rev().for_each(|child| now.push_front(child));
            }
            if later.is_empty() {
                break;
            }
            if turn >= bounds.turns || turn >= bounds.fair_turns && self.made >= bounds.fair_moves {
                return Some(Extent::Turns(turn));
            }
            std::mem::swap(&mut now, &mut later);
        }
        Some(Extent::Whole)
    }

    /// The families of moves at a node, each with those of them that can lead anywhere new.
    fn choices(&mut self, node: &Node) -> Vec<(Rc<Family>, Box<dyn Iterator<Item = u64>>)> {
        let sources = self.moves.sources(node.pause.as_ref());
        let choice = |source| -> (_, Box<dyn Iterator<Item = u64>>) {
            let family = self.moves.family(source);
            if self.is_scouting {
                return (family.clone(), Box::new(family.sparse().into_iter()));
            }
            let (mut marks, count) = (node.marks.to_vec(), family.count());
            for (variable, classes) in family.overwrites.iter().filter(|_| count > 1) {
                let Some(mark) = self.slots[variable.0].map(|slot| &mut marks[slot]) else { continue };
                let is_as_if_set = mark.1 == Origin::Model || !self.cone.follows_origin(*variable);
                if classes.is_empty() || classes.contains(&mark.0) && is_as_if_set {
                    *mark = (u32::MAX, Origin::Nobody);
                }
            }
            // One move is made all the same, since what leads up to it may be what is looked for.
            let is_known = *marks != *node.marks && !self.is_first(node, &marks, Some(source));
            (family, Box::new(0..if is_known { 1 } else { count }))
        };
        sources.into_iter().map(choice).collect()
    }

    /// Shows a move to the observer, and brings the node up to date. Returns whether the conversation can go on.
    fn follow(
        &mut self,
        parent: &Node,
        child: &mut Node,
        number: (Source, u64),
        observer: &mut dyn Observer,
    ) -> Option<bool> {
        let steps = child.machine.take_trace();
        let tools = if let Some(Pause::Model(request)) = &child.pause {
            request.offered.len() + request.hidden.len()
        } else {
            0
        };
        let cost = 1 + (steps.len() + tools + self.slots.len() / 8) / LONG_MOVE;
        self.made += cost;
        if parent.pause.is_none() {
            let followed =
                (0..self.slots.len()).filter(|&index| self.slots[index].is_some()).collect::<Vec<_>>();
            let class = |index| {
                (
                    self.class(VariableId(index), child.machine.state().variable(VariableId(index))),
                    Origin::Nobody,
                )
            };
            child.marks = followed.into_iter().map(class).collect();
        }
        let earlier = if matches!(parent.pause, Some(Pause::Action(_))) { parent.unasked } else { 0 };
        child.unasked = earlier + steps.iter().filter(|step| step.event == Event::Enter).count();
        let state = child.machine.state();
        let limit = turn_limit(self.subject.facts.program);
        let is_at_limit = matches!(child.pause, Some(Pause::Done(Outcome::Error))) && used(child) == limit;
        let is_loop = is_at_limit && child.unasked > limit / 2 && is_circling(state.entries(), child.unasked);
        let has_run_out = is_at_limit && !is_loop;
        self.has_run_out |= has_run_out;
        let path = || {
            let moves = std::iter::successors(Some((parent.trail, number)), |&(at, _)| {
                (at > 0).then(|| self.trail[at])
            });
            moves.map(|(_, number)| number).collect::<Vec<_>>().into_iter().rev().collect()
        };
        let shown = if has_run_out {
            &steps[..steps.iter().position(|step| matches!(step.event, Event::Error(_)))?]
        } else {
            &steps[..]
        };
        let stride = Stride {
            steps: shown,
            machine: &child.machine,
            is_loop,
            cost,
            marks: &child.marks,
            slots: &self.slots,
        };
        observer.see(&stride, &path).then_some(())?;
        let can_go_on = !has_run_out && state.closed().is_none();
        for step in &steps {
            let Event::Assign { variable, new, .. } = &step.event else { continue };
            self.held += 3 * new
                .as_str()
                .map_or(new.as_array().map_or(0, |items| items.len() * 32), str::len)
                .saturating_sub(32);
            let Some(slot) = self.slots[variable.0] else { continue };
            let origin = match self.cone.follows_origin(*variable) {
                false => Origin::Nobody,
                true => self.subject.origins.of_write(step.span, |source| {
                    self.slots[source.0].map_or(Origin::Nobody, |slot| child.marks[slot].1)
                }),
            };
            Rc::make_mut(&mut child.marks)[slot] = (self.class(*variable, new), origin);
        }
        Some(can_go_on)
    }

    fn class(&mut self, variable: VariableId, value: &Value) -> u32 {
        self.moves.classes.get_mut(&Cell::Variable(variable)).map_or(0, |classes| classes.of(value))
    }

    /// Notes a state, or with `source` a family of moves from it. Returns whether it is news.
    fn is_first(&mut self, node: &Node, marks: &[(u32, Origin)], source: Option<Source>) -> bool {
        // Only the hash is kept, so a collision would hide a state. That takes a strong hasher.
        let (state, mut hasher) = (node.machine.state(), DefaultHasher::new());
        let is_between_turns = matches!(node.pause, Some(Pause::Done(_)));
        state.hash_place(if self.is_scouting { 1 } else { TURN_LIMIT }, &mut hasher);
        source.hash(&mut hasher);
        for &variable in SystemVariable::ALL
            .iter()
            .filter(|variable| !is_between_turns || **variable != SystemVariable::UserInput)
        {
            if let Some(classes) = self.moves.classes.get_mut(&Cell::System(variable)) {
                classes.of(state.system(variable)).hash(&mut hasher);
            }
        }
        // A loop through an action comes back to the same state, and must be followed until it shows.
        if matches!(node.pause, Some(Pause::Action(_))) && is_circling(state.entries(), node.unasked) {
            node.unasked.hash(&mut hasher);
        }
        let used = if is_between_turns { 0 } else { used(node) };
        if self.is_scouting {
            let marked = marks.iter().enumerate().map(|mark| {
                let mut hasher = hasher.clone();
                mark.hash(&mut hasher);
                hasher.finish()
            });
            return marked.chain([hasher.finish()]).filter(|&key| self.visit(key, used)).count() > 0;
        }
        marks.iter().for_each(|&(class, origin)| hasher.write_u32(class << 2 | origin as u32));
        self.visit(hasher.finish(), used)
    }

    fn visit(&mut self, key: u64, used: usize) -> bool {
        let least = self.seen.entry(key).or_insert(usize::MAX);
        let is_new = *least == usize::MAX || self.has_run_out && used < *least;
        if is_new {
            *least = used;
        }
        is_new
    }
}

/// How far the turn has come towards the nearer of its two limits.
fn used(node: &Node) -> usize {
    node.machine.state().model_calls().max(node.machine.state().entries().len())
}

/// Whether the latest entry repeats one of the last `count`.
fn is_circling<T: PartialEq>(entries: &[T], count: usize) -> bool {
    entries[entries.len() - count.min(entries.len())..]
        .split_last()
        .is_some_and(|(last, before)| before.contains(last))
}
