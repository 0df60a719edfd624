package dev.rune.model;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps ids apart where a framework repeats a name, or a class runs twice. */
public final class UniqueIds {
    private final Map<String, Integer> uses = new ConcurrentHashMap<>();

    /** Returns the id itself the first time, then {@code id#2}, {@code id#3} and so on. */
    public String claim(String id) {
        int use = uses.merge(id, 1, Integer::sum);
        return use == 1 ? id : claim(id + "#" + use);
    }
}
