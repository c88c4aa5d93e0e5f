package dev.stepnet.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Objects;

/** The style sheet and the script that every page carries, and the policy that lets nothing else load or run. */
record Assets(String style, String script) {
    /** The version is that of the dependency in pom.xml. */
    private static final String D3 = "META-INF/resources/webjars/d3/7.9.0/";

    static Assets load() {
        ClassLoader libraries = Assets.class.getClassLoader();
        String licence = read(libraries.getResourceAsStream(D3 + "LICENSE"));
        StringBuilder script = new StringBuilder("/* The chart library, D3:\n\n" + licence + "*/\n")
                .append(read(libraries.getResourceAsStream(D3 + "dist/d3.min.js")));
        for (String name : new String[] {"axes.js", "marks.js", "chart.js", "network.js", "page.js"}) {
            script.append(read(Assets.class.getResourceAsStream(name)));
        }
        return new Assets(read(Assets.class.getResourceAsStream("report.css")), script.toString());
    }

    /** A browser drops carriage returns before it checks a hash, and a checkout on Windows may have added them. */
    private static String read(InputStream resource) {
        try (InputStream stream =
                Objects.requireNonNull(resource, "a part of the report's page is not on the class path")) {
            return new String(stream.readAllBytes(), UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String policy() {
        return "default-src 'none'; script-src " + hash(script) + "; style-src " + hash(style)
                + "; img-src data:; base-uri 'none'; form-action 'none'";
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
