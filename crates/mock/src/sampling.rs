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

    #[test]
    fn each_parameter_shapes_the_draw() {
        for (temperature, top_k, top_p, percents) in [
            (0.0, None, None, [100.0, 0.0, 0.0]),
            (1.0, None, None, [60.0, 30.0, 10.0]),
            (0.5, None, None, [78.3, 19.6, 2.2]),
            (2.0, None, None, [47.3, 33.4, 19.3]),
            (1.0, Some(1), None, [100.0, 0.0, 0.0]),
            (1.0, Some(2), None, [66.7, 33.3, 0.0]),
            (1.0, None, Some(0.8), [66.7, 33.3, 0.0]),
            (1.0, None, Some(0.0), [100.0, 0.0, 0.0]),
        ] {
            let model = Model { temperature: Some(temperature), top_k, top_p, ..Model::default() };
            let (mut drawn, mut rng) = ([0.0_f64; 3], Rng::with_seed(1));
            (0..100_000).for_each(|_| drawn[draw([6.0, 3.0, 1.0].into_iter(), &model, &mut rng)] += 0.001);
            // Half a point is three standard deviations.
            let is_near = |(drawn, percent): (&f64, f64)| (drawn - percent).abs() < percent.min(0.5) + 1e-6;
            assert!(drawn.iter().zip(percents).all(is_near), "{drawn:?} is not {percents:?}");
        }
    }
}
