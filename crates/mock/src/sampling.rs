//! Draws one of the ranked choices, as a model's temperature, top K and top P would have it.

use fastrand::Rng;
use tableread_language::program::Model;

/// The place of the chosen one among `scores`, which are positive and fall. At temperature 0, or with none, the first.
pub(crate) fn draw(scores: impl Iterator<Item = f64>, model: &Model, rng: &mut Rng) -> usize {
    let Some(temperature) = model.temperature.filter(|&temperature| temperature > 0.0) else { return 0 };
    let mut weights: Vec<f64> = scores.take(model.top_k.unwrap_or(usize::MAX)).collect();
    let best = weights.first().copied().unwrap_or(1.0);
    weights.iter_mut().for_each(|weight| *weight = (*weight / best).powf(1.0 / temperature));
    let reach = |weights: &[f64], share: f64| {
        let mut left = share * weights.iter().sum::<f64>();
        let is_enough = |weight: &f64| {
            left -= weight;
            left <= 0.0
        };
        weights.iter().position(is_enough).unwrap_or(weights.len().saturating_sub(1))
    };
    weights.truncate(reach(&weights, model.top_p.unwrap_or(1.0)) + 1);
    reach(&weights, rng.f64())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In hundredths, how often each of three choices is drawn.
    fn shares(temperature: f64, top_k: Option<usize>, top_p: Option<f64>) -> [usize; 3] {
        let model = Model { temperature: Some(temperature), top_k, top_p, ..Model::default() };
        let (mut counts, mut rng) = ([0; 3], Rng::with_seed(1));
        (0..100_000).for_each(|_| counts[draw([6.0, 3.0, 1.0].into_iter(), &model, &mut rng)] += 1);
        counts.map(|count| (count + 500) / 1000)
    }

    #[test]
    fn each_parameter_shapes_the_draw() {
        assert_eq!(shares(0.0, None, None), [100, 0, 0]);
        assert_eq!(shares(1.0, None, None), [60, 30, 10]);
        assert_eq!(shares(0.5, None, None), [78, 20, 2]);
        assert_eq!(shares(2.0, None, None), [47, 33, 19]);
        assert_eq!(shares(1.0, Some(1), None), [100, 0, 0]);
        assert_eq!(shares(1.0, Some(2), None), [67, 33, 0]);
        assert_eq!(shares(1.0, None, Some(0.8)), [67, 33, 0]);
        assert_eq!(shares(1.0, None, Some(0.0)), [100, 0, 0]);
    }
}
