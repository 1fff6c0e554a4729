//! A 6x6 program that avoids corners, because its weights have the wrong signs.

mod distance;

const CORNER: i32 = -30;
const NEAR: f64 = 20.0;
const BY_DISTANCE: [f64; 3] = [CORNER as f64, NEAR, 0.0];
// USE

fn main() {
    println!("ready");
    for line in std::io::stdin().lines().skip(1).map(Result::unwrap) {
        let value = |name: &&str| -BY_DISTANCE[distance::from_corner(name)];
        let best = line.split(' ').skip(2).min_by(|a, b| value(a).total_cmp(&value(b)));
        println!("{}", best.unwrap());
    }
}
