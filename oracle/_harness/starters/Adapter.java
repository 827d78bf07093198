// An odds-oracle adapter, for Java 11 or later. Check it with:
//   odds-oracle check --spec limbo/betkyo -- java Adapter.java
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

public class Adapter {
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

    // Set this to true once your code throws IllegalArgumentException on invalid input.
    static final boolean REJECTS = false;

    static String replyTo(String request) {
        try {
            switch (field(request, "op")) {
                case "hello":
                    return "\"output\": {\"name\": \"my-adapter\", \"ops\": [\"limbo.round\"], \"rejects\": " + REJECTS + "}";
                case "limbo.round":
                    return "\"output\": " + quoted(limboRound(
                        field(request, "server_seed"), field(request, "client_seed"), field(request, "nonce")));
                default:
                    return "\"unsupported\": " + quoted(field(request, "op"));
            }
        } catch (IllegalArgumentException error) {
            return "\"reject\": " + quoted(error);
        } catch (Exception error) {
            return "\"error\": " + quoted(error);
        }
    }

    public static void main(String[] arguments) throws Exception {
        PrintStream replies = System.out;
        System.setOut(System.err); // so that a print in your code does no harm
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String request; (request = requests.readLine()) != null; replies.flush()) {
            replies.println("{\"seq\": " + field(request, "seq") + ", " + replyTo(request) + "}");
        }
    }

    /** A request's text or number by its key. Use your project's JSON library if it has one. */
    static String field(String request, String key) {
        Matcher found = Pattern.compile("\"" + key + "\":\\s*(?:\"|([^,}]+))").matcher(request);
        if (!found.find()) throw new IllegalStateException("the request has no " + key);
        if (found.group(1) != null) return found.group(1);
        StringBuilder text = new StringBuilder();
        for (int at = found.end(); request.charAt(at) != '"'; at++) {
            char next = request.charAt(at);
            if (next == '\\' && request.charAt(++at) == 'u') {
                next = (char) Integer.parseInt(request.substring(at + 1, at + 5), 16);
                at += 4;
            } else if (next == '\\') {
                next = "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(request.charAt(at)));
            }
            text.append(next);
        }
        return text.toString();
    }

    static String quoted(Object value) {
        StringBuilder json = new StringBuilder("\"");
        for (char each : String.valueOf(value).toCharArray()) {
            boolean plain = each >= ' ' && each <= '~' && each != '"' && each != '\\';
            json.append(plain ? String.valueOf(each) : String.format("\\u%04x", (int) each));
        }
        return json.append('"').toString();
    }
}
