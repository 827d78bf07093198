// An odds-oracle adapter. Check it with:
//   rustc -O adapter.rs && odds-oracle check --spec limbo/betkyo -- ./adapter
use std::io::{self, BufRead};

/// Returns the multiplier shown, or why the input is invalid.
fn limbo_round(server_seed: &str, client_seed: &str, nonce: u64) -> Result<String, String> {
    // FILL IN: replace this example, which follows limbo/betkyo, with a call to your code.
    let message = format!("{}-{}-0", client_seed, nonce);
    let digest = example::hmac(server_seed.as_bytes(), message.as_bytes());
    let draw = digest[..8].iter().fold(0u64, |sum, byte| sum << 8 | u64::from(*byte));
    let u = draw as f64 / 2f64.powi(64);
    let hundredths = (0.99 / (1.0 - u) * 100.0).floor().clamp(100.0, 1_000_000.0) as u64;
    Ok(format!("{}.{:02}", hundredths / 100, hundredths % 100))
}

fn reply_to(request: &str) -> String {
    let answer = match field(request, "op").as_str() {
        "hello" => {
            return r#""output": {"name": "my-adapter", "ops": ["limbo.round"], "rejects": false}"#.into()
        }
        "limbo.round" => match field(request, "nonce").parse() {
            Ok(nonce) => limbo_round(&field(request, "server_seed"), &field(request, "client_seed"), nonce),
            Err(_) => Err("the nonce is not a whole number below 2^64".into()),
        },
        other => return format!(r#""unsupported": {}"#, quoted(other)),
    };
    match answer {
        Ok(output) => format!(r#""output": {}"#, quoted(&output)),
        Err(reason) => format!(r#""reject": {}"#, quoted(&reason)),
    }
}

fn main() {
    for line in io::stdin().lock().lines() {
        let request = line.expect("a request is UTF-8");
        // println! flushes each line. Print anything else with eprintln!.
        println!(r#"{{"seq": {}, {}}}"#, field(&request, "seq"), reply_to(&request));
    }
}

/// A request's text or number by its key. Use serde_json if your project has it.
fn field(request: &str, key: &str) -> String {
    let rest = request.split_once(&format!("\"{}\":", key)).expect(key).1.trim_start();
    if !rest.starts_with('"') {
        return rest.chars().take_while(|each| !",}".contains(*each)).collect();
    }
    let (mut text, mut chars) = (Vec::new(), rest[1..].chars());
    while let Some(next) = chars.next().filter(|each| *each != '"') {
        match (next == '\\').then(|| chars.next().unwrap()) {
            None => text.extend_from_slice(next.encode_utf16(&mut [0; 2])),
            Some('u') => text.push(u16::from_str_radix(&chars.by_ref().take(4).collect::<String>(), 16).unwrap()),
            Some(code) => text.push("bfnrt".find(code).map_or(code as u16, |at| [8, 12, 10, 13, 9][at])),
        }
    }
    String::from_utf16_lossy(&text)
}

fn quoted(text: &str) -> String {
    let escape = |each: char| match each {
        '"' | '\\' | '\0'..='\x1f' => format!("\\u{:04x}", each as u32),
        _ => each.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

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
