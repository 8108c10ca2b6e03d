//! Lists of variables, subagents and actions, each of which can make a new one on the spot.

use super::additions::{action_lines, subagent_lines, variable_lines};
use super::{Deed, Lister};
use crate::flow::entry_lines;
use crate::{Operation, Path, Site, Spot};
use tableread_ide::{Resource, Want, as_name};
use tableread_language::is_storable_name;
use tableread_language::program::{Scalar, Type};

/// The types that a new variable is offered in, if nothing says which it needs.
pub(super) const USUAL_TYPES: [Scalar; 3] = [Scalar::String, Scalar::Number, Scalar::Boolean];

impl Lister<'_> {
    /// `ty` is the type that is needed. `deed` says what picking one does.
    pub(crate) fn references(
        &mut self,
        site: &Site,
        want: Want,
        ty: Option<Type>,
        deed: &dyn Fn(&Resource) -> Deed,
    ) {
        let known = site.scope.resources(want);
        self.resources(&known, ty, deed);
        self.newcomer(site, want, ty, self.typed, deed);
    }

    pub(super) fn resources(
        &mut self,
        resources: &[Resource],
        ty: Option<Type>,
        deed: &dyn Fn(&Resource) -> Deed,
    ) {
        for resource in
            resources.iter().filter(|one| ty.zip(one.ty).is_none_or(|(wanted, given)| wanted.accepts(given)))
        {
            if self.matches(&resource.name) {
                let kind = match resource.namespace {
                    "outputs" => "output",
                    "system_variables" => "system",
                    "variables" | "actions" | "subagent" | "topic" | "request" => "",
                    other => other,
                };
                let ty = resource.ty.map(|ty| ty.to_string()).unwrap_or_default();
                let about: Vec<_> =
                    [kind, &ty, &resource.about].into_iter().filter(|part| !part.is_empty()).collect();
                self.add(
                    if resource.name == Resource::MESSAGE { "message" } else { &resource.name },
                    &about.join(" · "),
                    deed(resource),
                );
            }
        }
    }

    /// Offers to make what `words` name, if the script does not have it yet.
    pub(super) fn newcomer(
        &mut self,
        site: &Site,
        want: Want,
        ty: Option<Type>,
        words: &str,
        deed: &dyn Fn(&Resource) -> Deed,
    ) {
        let name =
            if want == Want::Destination { as_name(words).to_ascii_lowercase() } else { as_name(words) };
        let (top, is_variable) = (site.path.first(1), matches!(want, Want::Value | Want::Writable));
        let is_taken = match is_variable {
            true => site.scope.variable(&name).is_some(),
            false => site.scope.resources(want).iter().any(|known| known.name == name),
        };
        if is_taken || !is_storable_name(&name) {
            return;
        }
        let mut offer = |noun: &str, namespace, ty, parent: Path, lines| {
            let mut deed = deed(&Resource { namespace, name: name.clone(), about: String::new(), ty });
            deed.operations.push(Operation::Insert(Spot::end(parent), lines));
            self.add(
                &format!("Create {noun} {name}"),
                &ty.map(|ty: Type| ty.to_string()).unwrap_or_default(),
                deed,
            );
        };
        match want {
            Want::Destination if site.is_in_flow() => {}
            Want::Action if site.is_in_flow() => {
                let actions = Path::of(&["actions"]);
                offer("a tool", "actions", None, actions.clone(), entry_lines(&actions, &name))
            }
            Want::Destination => offer(
                "a subagent",
                "subagent",
                None,
                Path::default(),
                subagent_lines("subagent", &name, words),
            ),
            Want::Action => offer("an action", "actions", None, top.below(&["actions"]), action_lines(&name)),
            _ if is_variable => {
                for ty in ty.map_or(USUAL_TYPES.map(Type::from).into(), |ty| vec![storable(ty)]) {
                    offer(
                        "a variable",
                        "variables",
                        Some(ty),
                        Path::of(&["variables"]),
                        variable_lines(&name, ty),
                    );
                }
            }
            _ => {}
        }
    }
}

/// The type of the variable that holds a value of this type.
fn storable(ty: Type) -> Type {
    let is_for_actions = matches!(ty.scalar, Scalar::Integer | Scalar::Long | Scalar::Time | Scalar::Id);
    Type { scalar: if is_for_actions { ty.scalar.representation() } else { ty.scalar }, ..ty }
}
