// An odds-oracle adapter. Check it with:
// <usage>
//   rustc -O adapter.rs && odds-oracle check --spec limbo/betkyo -- ./adapter
// </usage>
#![allow(dead_code, unused_variables)]
use std::io::{self, BufRead};
use std::{collections::BTreeMap, iter::Peekable, str::Chars};

// <functions>
/// Returns the multiplier shown.
fn limbo_round(server_seed: &str, client_seed: &str, nonce: u64) -> Answer<String> {
    // FILL IN: replace this example, which follows limbo/betkyo, with a call to your code.
    let message = format!("{}-{}-0", client_seed, nonce);
    let digest = example::hmac(server_seed.as_bytes(), message.as_bytes());
    let draw = digest[..8].iter().fold(0u64, |sum, byte| sum << 8 | u64::from(*byte));
    let u = draw as f64 / 2f64.powi(64);
    let hundredths = (0.99 / (1.0 - u) * 100.0).floor().clamp(100.0, 1_000_000.0) as u64;
    Ok(format!("{}.{:02}", hundredths / 100, hundredths % 100))
}
// </functions>

// Each key is an operation, or a spec and an operation with a space between them.
const OPERATIONS: &[(&str, fn(&Json) -> Answer<String>)] = &[
    // <table>
    ("limbo.round", |input| {
        let nonce = input.get("nonce").map_err(|_| Refusal::Reject("the nonce is not a whole number below 2^64".into()))?;
        reply(limbo_round(&input.get::<String>("server_seed")?, &input.get::<String>("client_seed")?, nonce))
    }),
    // </table>
];
// Set this to true once your code returns Refusal::Reject on invalid input, to run the invalid tier.
const REJECTS: bool = false;
// Say what your code does not do, as in "domain": ["nonce < 2^32"]. Such cases count as not tested.
const LIMITS: &str = r#""domain": [], "skip_flags": [], "tolerance": []"#;

// The rest speaks the protocol, and needs no change. Standard output is for its replies alone, so
// print anything else with eprintln!.

type Answer<T> = Result<T, Refusal>;

#[derive(Debug)]
enum Refusal {
    /// The input is invalid.
    Reject(String),
    /// Your code cannot take this case. It counts as not tested.
    Unsupported(String),
}

fn reply<T: Value>(answer: Answer<T>) -> Answer<String> {
    answer.map(|value| value.write())
}

fn reply_to(request: &Json) -> Answer<String> {
    let op: String = request.get("op")?;
    if op == "hello" {
        let ops: Vec<String> = OPERATIONS.iter().map(|row| row.0.rsplit(' ').take(1).collect()).collect();
        return Ok(format!(r#"{{"name": "my-adapter", "ops": {}, "rejects": {}, {}}}"#, ops.write(), REJECTS, LIMITS));
    }
    let with_spec = format!("{} {}", request.get::<String>("spec")?, op);
    let find = |key: &str| OPERATIONS.iter().find(|row| row.0 == key);
    match find(&with_spec).or(find(&op)) {
        Some(row) => row.1(&request.get("input")?),
        None => Err(Refusal::Unsupported(format!("no function for {}", with_spec))),
    }
}

fn main() {
    for line in io::stdin().lock().lines() {
        let request = parse(&mut line.expect("a request is UTF-8").chars().peekable());
        let (key, value) = match reply_to(&request) {
            Ok(output) => ("output", output),
            Err(Refusal::Reject(why)) => ("reject", why.write()),
            Err(Refusal::Unsupported(why)) => ("unsupported", why.write()),
        };
        println!(r#"{{"seq": {}, "{}": {}}}"#, request.get::<u64>("seq").unwrap(), key, value);
    }
}

/// A number, true and false are kept as their text. Use serde_json if your project has it.
#[derive(Clone, Debug)]
enum Json {
    Null,
    Text(String),
    List(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

impl Json {
    /// A field of an object, as any type that can hold it.
    fn get<T: Value>(&self, key: &str) -> Answer<T> {
        self.get_or(key, "null")
    }

    fn get_or<T: Value>(&self, key: &str, default: &str) -> Answer<T> {
        let found = if let Json::Object(fields) = self { fields.get(key).cloned() } else { None };
        T::read(&found.unwrap_or_else(|| parse(&mut default.chars().peekable())))
            .ok_or_else(|| Refusal::Unsupported(format!("the parameter's type cannot hold this {}", key)))
    }
}

fn parse(rest: &mut Peekable<Chars>) -> Json {
    match rest.next_if(|each| "[{\"".contains(*each)) {
        Some('"') => {
            let mut text = Vec::new();
            while let Some(next) = rest.next().filter(|each| *each != '"') {
                match (next == '\\').then(|| rest.next().unwrap()) {
                    None => text.extend_from_slice(next.encode_utf16(&mut [0; 2])),
                    Some('u') => text.push(u16::from_str_radix(&rest.take(4).collect::<String>(), 16).unwrap()),
                    Some(code) => text.push("bfnrt".find(code).map_or(code as u16, |at| [8, 12, 10, 13, 9][at])),
                }
            }
            Json::Text(String::from_utf16_lossy(&text))
        }
        Some(opening) => {
            let mut values = Vec::new();
            while rest.next_if(|each| "]}".contains(*each)).is_none() {
                values.push(parse(rest));
                while rest.next_if(|each| ",: ".contains(*each)).is_some() {}
            }
            let field = |pair: &[Json]| (String::read(&pair[0]).unwrap(), pair[1].clone());
            if opening == '[' { Json::List(values) } else { Json::Object(values.chunks(2).map(field).collect()) }
        }
        None => {
            let word: String = std::iter::from_fn(|| rest.next_if(|each| !",]} ".contains(*each))).collect();
            if word == "null" { Json::Null } else { Json::Text(word) }
        }
    }
}

/// The types that a function may take and return.
trait Value: Sized {
    fn read(json: &Json) -> Option<Self>;
    fn write(&self) -> String;
}

macro_rules! values {
    ($write:expr, $($kind:ty)*) => {$(impl Value for $kind {
        fn read(json: &Json) -> Option<Self> { if let Json::Text(text) = json { text.parse().ok() } else { None } }
        fn write(&self) -> String { $write(&self.to_string()) }
    })*};
}
values!(quoted, String f32 f64 u8 u16 u32 u64 u128 usize i32 i64);
values!(String::from, bool);

impl<T: Value> Value for Vec<T> {
    fn read(json: &Json) -> Option<Self> { if let Json::List(all) = json { all.iter().map(T::read).collect() } else { None } }
    fn write(&self) -> String { format!("[{}]", self.iter().map(T::write).collect::<Vec<_>>().join(",")) }
}

impl<T: Value> Value for Option<T> {
    fn read(json: &Json) -> Option<Self> { if let Json::Null = json { Some(None) } else { T::read(json).map(Some) } }
    fn write(&self) -> String { self.as_ref().map_or("null".into(), T::write) }
}

impl Value for Json {
    fn read(json: &Json) -> Option<Self> { Some(json.clone()) }
    fn write(&self) -> String { quoted(&format!("{:?}", self)) }
}

fn quoted(text: &str) -> String {
    let escape = |each: char| match each {
        '"' | '\\' | '\0'..='\x1f' => format!("\\u{:04x}", each as u32),
        _ => each.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
// <example>

/// HMAC-SHA256 without a crate, for the example alone. Delete it with the example.
mod example {
    pub fn hmac(key: &[u8], message: &[u8]) -> Vec<u8> {
        let mut block = if key.len() > 64 { sha256(key) } else { key.to_vec() };
        block.resize(64, 0);
        let padded = |pad: u8| block.iter().map(|byte| byte ^ pad).collect::<Vec<u8>>();
        sha256(&[padded(0x5c), sha256(&[padded(0x36), message.to_vec()].concat())].concat())
    }

    fn sha256(message: &[u8]) -> Vec<u8> {
        // The constants are the first fractional bits of the roots of primes (FIPS 180-4).
        let primes = || (2u32..).filter(|n| (2..*n).all(|d| n % d != 0)).map(f64::from);
        let bits = |root: f64| (root.fract() * 4294967296.0) as u32;
        let k: Vec<u32> = primes().take(64).map(|prime| bits(prime.cbrt())).collect();
        let mut state: Vec<u32> = primes().take(8).map(|prime| bits(prime.sqrt())).collect();
        let mut data = [message, &[0x80]].concat();
        data.resize((data.len() + 71) / 64 * 64 - 8, 0);
        data.extend_from_slice(&(message.len() as u64 * 8).to_be_bytes());
        let sum = |terms: &[u32]| terms.iter().fold(0u32, |total, term| total.wrapping_add(*term));
        let mix = |x: u32, a: u32, b: u32| x.rotate_right(a) ^ x.rotate_right(b);
        for block in data.chunks(64) {
            let mut w: Vec<u32> = block.chunks(4).map(|b| u32::from_be_bytes([b[0], b[1], b[2], b[3]])).collect();
            for i in 16..64 {
                let (x, y) = (w[i - 15], w[i - 2]);
                w.push(sum(&[w[i - 16], mix(x, 7, 18) ^ x >> 3, w[i - 7], mix(y, 17, 19) ^ y >> 10]));
            }
            let mut v = state.clone();
            for i in 0..64 {
                let (a, e) = (v[0], v[4]);
                let t = sum(&[v[7], mix(e, 6, 11) ^ e.rotate_right(25), e & v[5] ^ !e & v[6], k[i], w[i]]);
                let first = sum(&[t, mix(a, 2, 13) ^ a.rotate_right(22), a & v[1] ^ a & v[2] ^ v[1] & v[2]]);
                v = vec![first, a, v[1], v[2], sum(&[v[3], t]), e, v[5], v[6]];
            }
            state = state.iter().zip(v).map(|(old, new)| old.wrapping_add(new)).collect();
        }
        state.iter().flat_map(|word| word.to_be_bytes()).collect()
    }
}
// </example>
