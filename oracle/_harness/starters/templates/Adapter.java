// An odds-oracle adapter, for Java 11 or later. Check it with:
// <usage>
//   odds-oracle check --spec limbo/betkyo -- java Adapter.java
// </usage>
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.reflect.Array;
import java.math.*;
import java.nio.CharBuffer;
import java.util.*;
import java.util.function.Function;
// <example>
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
// </example>

public class Adapter {
    // <functions>
    /** Returns the multiplier shown, as a number or as text. The nonce is decimal, below 2^64. */
    static Object limboRound(String serverSeed, String clientSeed, String nonce) throws Exception {
        // FILL IN: replace this example, which follows limbo/betkyo, with a call to your code.
        // Java refuses an empty key; HMAC pads with zeros, so one zero byte is the same key.
        byte[] key = serverSeed.isEmpty() ? new byte[1] : serverSeed.getBytes(UTF_8);
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key, "HmacSHA256"));
        byte[] digest = mac.doFinal((clientSeed + "-" + new BigInteger(nonce) + "-0").getBytes(UTF_8));
        double u = new BigInteger(1, Arrays.copyOf(digest, 8)).doubleValue() / 0x1p64;
        double hundredths = Math.floor(0.99 / (1 - u) * 100);
        return BigDecimal.valueOf((long) Math.min(Math.max(hundredths, 100), 1_000_000), 2);
    }
    // </functions>

    // Each key is an operation, or a spec and an operation with a space between them.
    static final Map<String, Operation> OPERATIONS = new LinkedHashMap<>();
    static {
        // <table>
        OPERATIONS.put("limbo.round", in -> limboRound(text(in.get("server_seed")), text(in.get("client_seed")), text(in.get("nonce"))));
        // </table>
    }
    // Set this to true once your code throws IllegalArgumentException on invalid input.
    static final boolean REJECTS = false;
    // Say what your code does not do, as in List.of("nonce < 2^63"). Such cases count as not tested.
    static final List<String> DOMAIN = List.of(), SKIP_FLAGS = List.of(), TOLERANCE = List.of();

    // The rest speaks the protocol, and needs no change. For a case that your code cannot take,
    // throw UnsupportedOperationException: it counts as not tested.

    interface Operation {
        Object answer(Map<String, Object> input) throws Exception;
    }

    static String replyTo(Object spec, Object op, Map<String, Object> input) {
        if (op.equals("hello")) {
            Object[] ops = OPERATIONS.keySet().stream().map(key -> key.replaceAll(".* ", "")).toArray();
            return "\"output\": " + json(Map.of("name", "my-adapter", "ops", ops, "rejects", REJECTS,
                "domain", DOMAIN, "skip_flags", SKIP_FLAGS, "tolerance", TOLERANCE));
        }
        Operation operation = OPERATIONS.getOrDefault(spec + " " + op, OPERATIONS.get(op));
        if (operation == null) return "\"unsupported\": " + json("no function for " + op + " under " + spec);
        input.computeIfPresent("nonce", (key, nonce) -> nonce.toString().replaceFirst("^0+(?=[0-9]+$)", ""));
        try {
            return "\"output\": " + json(operation.answer(input));
        } catch (UnsupportedOperationException error) {
            return "\"unsupported\": " + json("" + error.getMessage());
        } catch (IllegalArgumentException error) {
            return "\"reject\": " + json(error);
        } catch (Exception error) {
            return "\"error\": " + json(error);
        }
    }

    public static void main(String[] arguments) throws Exception {
        PrintStream replies = System.out;
        System.setOut(System.err); // so that a print in your code does no harm
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = requests.readLine()) != null; replies.flush()) {
            Map<String, Object> request = object(parse(line));
            String reply = replyTo(request.get("spec"), request.get("op"), object(request.get("input")));
            replies.println("{\"seq\": " + request.get("seq") + ", " + reply + "}");
        }
    }

    static <T> T as(Object value, Function<Object, T> convert) {
        try {
            return value == null ? null : convert.apply(value);
        } catch (ClassCastException | NumberFormatException error) {
            throw new UnsupportedOperationException("the parameter's type cannot hold " + value);
        }
    }

    static String text(Object value) { return as(value, it -> (String) it); }
    static Boolean flag(Object value) { return as(value, it -> (Boolean) it); }
    static Integer count(Object value) { return as(value, it -> Integer.valueOf(it.toString())); }
    static Long bigCount(Object value) { return as(value, it -> Long.valueOf(it.toString())); }
    static BigDecimal decimal(Object value) { return as(value, it -> new BigDecimal(it.toString())); }
    @SuppressWarnings("unchecked")
    static Map<String, Object> object(Object value) { return as(value, it -> (Map<String, Object>) it); }

    static <T> List<T> list(Object values, Function<Object, T> convert) {
        List<T> converted = new ArrayList<>();
        for (Object value : as(values, it -> (List<?>) it)) converted.add(convert.apply(value));
        return converted;
    }

    /** Reads the JSON of a request. Use your project's JSON library if it has one. */
    static Object parse(String json) {
        return parse(CharBuffer.wrap(json + "]"));
    }

    static Object parse(CharBuffer rest) {
        char first = peek(rest);
        StringBuilder text = new StringBuilder();
        if (first == '[' || first == '{') {
            List<Object> values = new ArrayList<>();
            for (rest.get(); "]}".indexOf(peek(rest)) < 0; ) values.add(parse(rest));
            rest.get();
            if (first == '[') return values;
            Map<String, Object> object = new LinkedHashMap<>();
            for (int at = 0; at < values.size(); at += 2) object.put((String) values.get(at), values.get(at + 1));
            return object;
        }
        if (first == '"') {
            rest.get();
            for (char next; (next = rest.get()) != '"'; text.append(next)) {
                if (next != '\\') continue;
                if ((next = rest.get()) != 'u') next = "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(next));
                else next = (char) Integer.parseInt("" + rest.get() + rest.get() + rest.get() + rest.get(), 16);
            }
            return text.toString();
        }
        while (",]} ".indexOf(rest.charAt(0)) < 0) text.append(rest.get());
        if (first == 'n') return null;
        return first == 't' || first == 'f' ? (Object) (first == 't') : new BigDecimal(text.toString());
    }

    static char peek(CharBuffer rest) {
        while (",: ".indexOf(rest.charAt(0)) >= 0) rest.get();
        return rest.charAt(0);
    }

    /** A number is sent as its text, and bytes as hex. */
    static String json(Object value) {
        if (value == null || value instanceof Boolean) return String.valueOf(value);
        StringJoiner parts = value instanceof Map ? new StringJoiner(",", "{", "}") : new StringJoiner(",", "[", "]");
        if (value instanceof Map) {
            ((Map<?, ?>) value).forEach((key, each) -> parts.add(json(key) + ":" + json(each)));
        } else if (value instanceof Iterable) {
            for (Object each : (Iterable<?>) value) parts.add(json(each));
        } else if (value instanceof byte[]) {
            return json(String.format("%0" + 2 * Array.getLength(value) + "x", new BigInteger(1, (byte[]) value)));
        } else if (value.getClass().isArray()) {
            for (int at = 0; at < Array.getLength(value); at++) parts.add(json(Array.get(value, at)));
        } else {
            StringBuilder text = new StringBuilder("\"");
            for (char each : value.toString().toCharArray()) {
                boolean plain = each >= ' ' && each <= '~' && each != '"' && each != '\\';
                text.append(plain ? String.valueOf(each) : String.format("\\u%04x", (int) each));
            }
            return text.append('"').toString();
        }
        return parts.toString();
    }
}
