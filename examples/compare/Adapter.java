// Lets `castable compare` ask a Java engine which plays are legal. It needs Java 17 and no library.
//
//     castable compare positions.jsonl --action land --engine "java examples/compare/Adapter.java"
//
// Replace `plays` with calls to your engine, and `Json` with the JSON library that it already has.

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

public class Adapter {
    public static void main(String[] args) throws IOException {
        PrintStream replies = new PrintStream(System.out, true, UTF_8);
        System.setOut(System.err); // What the engine logs must not get among the replies.
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = requests.readLine()) != null; ) {
            Map<?, ?> request = (Map<?, ?>) new Json(line).read();
            Map<String, Object> reply = new LinkedHashMap<>();
            reply.put("id", request.get("id"));
            try {
                reply.put("plays", plays((Map<?, ?>) request.get("position")));
            } catch (UnsupportedOperationException cannotSetUp) {
                reply.put("error", cannotSetUp.getMessage());
                reply.put("kind", "input"); // The position is skipped, and is no disagreement.
            } catch (RuntimeException bug) {
                reply.put("error", bug.toString());
            }
            replies.println(Json.write(reply));
        }
    }

    static final Set<String> LANDS = Set.of("Plains", "Island", "Swamp", "Mountain", "Forest");

    /** A stand-in engine that plays basic lands. Its bug is that it never allows a second one. */
    static List<Object> plays(Map<?, ?> position) {
        if (position.containsKey("prompt")) {
            throw new UnsupportedOperationException("prompts are not supported");
        }
        Map<?, ?> you = (Map<?, ?>) position.get("you");
        boolean mayPlayLand = position.get("active").equals("you")
                && position.get("step").toString().startsWith("main")
                && !position.containsKey("stack")
                && !you.containsKey("lands_played");
        List<Object> plays = new ArrayList<>();
        if (mayPlayLand && you.get("hand") instanceof List<?> hand) {
            for (Object entry : hand) {
                Map<?, ?> card = (Map<?, ?>) entry;
                if (card.get("card") instanceof String name && LANDS.contains(name)) {
                    plays.add(Map.of("action", "land", "id", card.get("id")));
                }
            }
        }
        return plays;
    }
}

/** Just enough JSON for the requests, which are always well formed and have only whole numbers. */
class Json {
    private static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[-\\w]+|[\\[\\]{}]");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");
    private static final Object END = new Object();
    private final Matcher tokens;

    Json(String text) {
        tokens = TOKEN.matcher(text);
    }

    Object read() {
        tokens.find();
        String token = tokens.group();
        switch (token.charAt(0)) {
            case '{':
                Map<Object, Object> map = new LinkedHashMap<>();
                for (Object key; (key = read()) != END; ) map.put(key, read());
                return map;
            case '[':
                List<Object> list = new ArrayList<>();
                for (Object item; (item = read()) != END; ) list.add(item);
                return list;
            case '}', ']':
                return END;
            case '"':
                return ESCAPE.matcher(token.substring(1, token.length() - 1))
                        .replaceAll(found -> Matcher.quoteReplacement(unescaped(found.group(1))));
            case 't', 'f':
                return token.equals("true");
            case 'n':
                return null;
            default:
                return Long.valueOf(token);
        }
    }

    private static String unescaped(String code) {
        return String.valueOf(code.length() > 1
                ? (char) Integer.parseInt(code.substring(1), 16)
                : "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(code)));
    }

    static String write(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(pair -> write(pair.getKey()) + ":" + write(pair.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
        }
        if (value instanceof String text) {
            return text.chars()
                    .mapToObj(c -> c < ' ' || c > '~' || c == '"' || c == '\\'
                            ? String.format("\\u%04x", c)
                            : Character.toString(c))
                    .collect(Collectors.joining("", "\"", "\""));
        }
        return String.valueOf(value);
    }
}
