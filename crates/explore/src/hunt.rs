//! Runs searches until every goal is found, ruled out, or beyond the bounds.
//!
//! One search for everything at once settles a small script. In a large one it finds most goals, and each of the
//! rest gets a search of its own, which can ignore whatever does not bear on it. A scout looks for what is still left.

use crate::cone::{Cone, Tracer};
use crate::goals::{Goal, before};
use crate::moves::Moves;
use crate::search::{Bounds, Extent, Observer, Path, Search, Stride};
use crate::subject::Subject;
use crate::{Limits, Progress, kinds, witness};
use rustc_hash::FxHashMap;
use tableread_runtime::Event;
use tableread_syntax::Span;
use tableread_verify::Scenario;

/// The moves that the search for everything may make.
const FIRST_MOVES: usize = 5_000;

/// A search that has made this many moves ends once it has been through six turns.
const FAIR_MOVES: usize = 5_000;
const FAIR_TURNS: usize = 6;

/// Of the moves that are left, a search leaves one in so many for those after it.
const KEPT_SHARE: usize = 3;

/// How often progress is told, in moves.
const TICK: usize = 4_096;

#[derive(Clone)]
pub struct Way {
    pub scenario: Scenario,
    pub is_shortest: bool,
}

#[derive(Clone)]
pub enum Status {
    Open,
    Found(Box<Way>),
    Missed(Extent),
}

pub struct Hunt {
    /// By goal.
    pub statuses: Vec<Status>,
    /// The places where a turn stops, each with whether in a loop, and the way there.
    pub stops: Vec<(Span, bool, Way)>,
    /// How far the search for those went.
    pub extent: Extent,
    pub samples: Vec<String>,
    moves: usize,
}

pub fn hunt<'a>(
    subject: &Subject<'a>,
    goals: &[Goal<'a>],
    seeks_stops: bool,
    limits: Limits,
    progress: Progress,
) -> Hunt {
    let fallible = kinds::fallible(&subject.facts, &subject.samples, &subject.start);
    let base = Tracer::base(&subject.facts, &subject.start, &fallible);
    let cone_of = |goals: &mut dyn Iterator<Item = &Goal<'a>>| {
        let mut tracer = base.clone();
        goals.for_each(|goal| goal.trace(subject, &mut tracer));
        tracer.finish()
    };
    let everything = cone_of(&mut goals.iter());
    let samples = Moves::new(subject, &everything).samples();
    let hunt = Hunt {
        statuses: vec![Status::Open; goals.len()],
        stops: Vec::new(),
        extent: Extent::Whole,
        samples,
        moves: 0,
    };
    let mut hunter = Hunter { subject, goals, limits, progress, hunt };
    let all: Vec<usize> = (0..goals.len()).collect();
    if seeks_stops
        && hunter.search(&everything, &all, true, Some(FIRST_MOVES.min(limits.moves))) == Some(Extent::Whole)
    {
        hunter.settle(&all, Extent::Whole);
        return hunter.hunt;
    }
    let mut groups = Vec::from_iter(seeks_stops.then(|| (cone_of(&mut [].iter()), Vec::new())));
    for round in 0.. {
        // What lies inside a part waits until that part is found, and needs no search if it never is.
        for index in (0..goals.len()).filter(|&index| hunter.is_due(index)) {
            let cone = cone_of(&mut [&goals[index]].into_iter());
            match groups.iter_mut().find_map(|(known, members)| known.absorb(&cone).then_some(members)) {
                Some(members) => members.push(index),
                None => groups.push((cone, vec![index])),
            }
        }
        if groups.is_empty() {
            break;
        }
        for (index, (cone, members)) in groups.drain(..).enumerate() {
            hunter.decide(&cone, members, seeks_stops && round + index == 0);
        }
    }
    let is_undecided = |&goal: &usize| {
        !matches!(hunter.hunt.statuses[goal], Status::Found(_) | Status::Missed(Extent::Whole))
    };
    let undecided: Vec<usize> = all.into_iter().filter(is_undecided).collect();
    let has_run_out = |status: &Status| matches!(status, Status::Missed(Extent::Turns(_)));
    if hunter.hunt.statuses.iter().any(has_run_out) || hunter.hunt.extent != Extent::Whole {
        hunter.search(&everything, &undecided, seeks_stops, None);
    }
    hunter.hunt
}

struct Hunter<'a, 'b> {
    subject: &'b Subject<'a>,
    goals: &'b [Goal<'a>],
    limits: Limits,
    progress: Progress<'b>,
    hunt: Hunt,
}

impl<'a> Hunter<'a, '_> {
    fn is_due(&self, goal: usize) -> bool {
        let statuses = &self.hunt.statuses;
        matches!(statuses[goal], Status::Open)
            && self.goals[goal]
                .parent(self.subject)
                .is_none_or(|part| matches!(statuses[part], Status::Found(_)))
    }

    /// Leaves none of `members` open.
    fn decide(&mut self, cone: &Cone<'a>, mut members: Vec<usize>, seeks_stops: bool) {
        members.retain(|&goal| matches!(self.hunt.statuses[goal], Status::Open));
        // Every cone holds that of the stops, so none gets further than that one did.
        let mut extent = Some(Extent::Turns(0));
        if self.hunt.extent > Extent::Turns(0) && (seeks_stops || !members.is_empty()) {
            let left = self.limits.moves.saturating_sub(self.hunt.moves);
            extent = self.search(cone, &members, seeks_stops, Some(left - left / KEPT_SHARE));
        }
        self.hunt.extent = extent.filter(|_| seeks_stops).unwrap_or(self.hunt.extent);
        extent.into_iter().for_each(|extent| self.settle(&members, extent));
    }

    fn settle(&mut self, goals: &[usize], extent: Extent) {
        for &goal in goals {
            if matches!(self.hunt.statuses[goal], Status::Open) {
                self.hunt.statuses[goal] = Status::Missed(extent);
            }
        }
    }

    /// With no number of moves, it is a scout, and has all that are left.
    fn search(
        &mut self,
        cone: &Cone<'a>,
        members: &[usize],
        seeks_stops: bool,
        moves: Option<usize>,
    ) -> Option<Extent> {
        let (is_scouting, moves) =
            (moves.is_none(), moves.unwrap_or(self.limits.moves.saturating_sub(self.hunt.moves)));
        let mut watch = Watch::new(self, members, seeks_stops);
        let mut search = Search::new(watch.hunter.subject, cone, is_scouting);
        let bounds = Bounds {
            turns: watch.hunter.limits.turns,
            moves,
            fair_moves: FAIR_MOVES,
            fair_turns: FAIR_TURNS,
        };
        let extent = search.run(bounds, &mut watch);
        let Watch { hunter, found, stops, .. } = watch;
        let mut way = |path: &Path| Way {
            scenario: witness::scenario(hunter.subject, &mut search.moves, path),
            is_shortest: !is_scouting,
        };
        for (goal, path) in found {
            hunter.hunt.statuses[goal] = Status::Found(way(&path).into());
        }
        hunter.hunt.stops.extend(stops.into_iter().map(|(span, is_loop, path)| (span, is_loop, way(&path))));
        extent
    }
}

/// What one search looks for, and the first way to each that it finds.
struct Watch<'a, 'b, 'c> {
    hunter: &'c mut Hunter<'a, 'b>,
    /// In rising order.
    members: &'c [usize],
    /// The members that are not parts, by where their step starts.
    placed: FxHashMap<Option<u32>, Vec<usize>>,
    left: usize,
    seeks_stops: bool,
    found: FxHashMap<usize, Path>,
    stops: Vec<(Span, bool, Path)>,
}

impl<'a, 'b, 'c> Watch<'a, 'b, 'c> {
    fn new(hunter: &'c mut Hunter<'a, 'b>, members: &'c [usize], seeks_stops: bool) -> Self {
        let mut placed = FxHashMap::<_, Vec<_>>::default();
        for &index in members.iter().filter(|&&index| !matches!(hunter.goals[index], Goal::Part(_))) {
            placed.entry(hunter.goals[index].place()).or_default().push(index);
        }
        Watch {
            hunter,
            members,
            placed,
            left: members.len(),
            seeks_stops,
            found: FxHashMap::default(),
            stops: Vec::new(),
        }
    }
}

impl Observer for Watch<'_, '_, '_> {
    fn see(&mut self, stride: &Stride, path: &dyn Fn() -> Path) -> bool {
        let Hunter { subject, goals, hunt, progress, limits } = &mut *self.hunter;
        hunt.moves += stride.cost;
        if hunt.moves % TICK < stride.cost {
            progress(hunt.moves as f64 / limits.moves as f64);
        }
        for (index, step) in stride.steps.iter().enumerate() {
            // The parts are the first goals, if they are goals at all. Any way to one will do.
            let part =
                subject.parts.reached_by(step).filter(|&part| matches!(goals.get(part), Some(Goal::Part(_))));
            let others = [None, Some(step.span.start)]
                .into_iter()
                .filter_map(|place| self.placed.get(&place))
                .flatten();
            let shown = others.copied().filter(|&goal| {
                goals[goal].shows(subject, step, &|variable| stride.origin(variable), &|| {
                    before(stride.machine, &stride.steps[index..])
                })
            });
            for goal in part.into_iter().chain(shown) {
                if !matches!(hunt.statuses[goal], Status::Found(_)) && !self.found.contains_key(&goal) {
                    self.found.insert(goal, path());
                    self.left -= usize::from(self.members.binary_search(&goal).is_ok());
                }
            }
            let is_failed_action = || {
                index > 0
                    && matches!(
                        stride.steps[index - 1].event,
                        Event::Action(_, tableread_runtime::ActionResult::Error(_))
                    )
                    && stride.steps[index - 1].span == step.span
            };
            let mut known = hunt.stops.iter().map(|stop| stop.0).chain(self.stops.iter().map(|stop| stop.0));
            if self.seeks_stops
                && matches!(step.event, Event::Error(_))
                && !is_failed_action()
                && !known.any(|span| span == step.span)
            {
                self.stops.push((step.span, stride.is_loop, path()));
            }
        }
        self.seeks_stops || self.left > 0
    }
}
