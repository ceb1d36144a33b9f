package dev.proofload.invariants.jmeter;

import com.google.common.collect.Sets;
import dev.proofload.invariants.HistoryRecorder;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.jmeter.binding.RunOutput;
import dev.proofload.jmeter.element.MakesNoSample;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.stores.IdGenerator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.jmeter.sampler.TestAction;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.AbstractThreadGroup;
import org.apache.jmeter.threads.PostThreadGroup;
import org.apache.jmeter.threads.SetupThreadGroup;
import org.apache.jorphan.collections.HashTree;

/** Reads a running plan's invariants, effects and retries together, and makes its samplers operations. For the engine's thread. */
final class InvariantPlan {
    private final Run run;
    private final RunningPlan plan = RunningPlan.current();
    private final Map<String, InvariantConfig> invariants = new LinkedHashMap<>();
    private final Map<String, Set<String>> keys = new HashMap<>();
    private final Set<DeclaringConfig> used = Sets.newIdentityHashSet();
    private final List<Found> steps = new ArrayList<>();
    private boolean installed;

    private record Found(Sampler sampler, HashTree children, AbstractThreadGroup group) {}

    InvariantPlan(Run run) {
        this.run = run;
    }

    /** Only the first call does anything. Throws {@link BadInputException}. */
    void install() {
        if (installed) {
            return;
        }
        installed = true;
        plan.all(AbstractThreadGroup.class).forEach(group -> findSteps(plan.childrenOf(group), group));
        declare(plan.all(InvariantConfig.class), plan.all(EffectConfig.class));
        for (Found step : steps) {
            try {
                RunningPlan.addFirst(step.children(), OperationHooks.of(operation(step)));
            } catch (BadInputException e) {
                throw e.at('"' + StartValues.name(step.sampler()) + '"');
            }
        }
        plan.groupsOf(steps.stream().map(Found::sampler).toList())
                .forEach(group -> RunningPlan.addFirst(plan.childrenOf(group), WriteValues.of(run, valueFormat())));
        plan.all(DeclaringConfig.class).forEach(this::requireUsed);
        List<InvariantConfig> read =
                invariants.values().stream().filter(InvariantConfig::hasReader).toList();
        if (!read.isEmpty()) {
            new KeyReads(run, history(), read).install(plan);
        }
    }

    private void findSteps(HashTree level, AbstractThreadGroup group) {
        for (Object node : level.list()) {
            HashTree children = level.getTree(node);
            if (!(node instanceof Sampler sampler)) {
                findSteps(children, group);
            } else if (children.list().stream()
                    .anyMatch(child -> child instanceof EffectConfig || child instanceof RetryConfig)) {
                steps.add(new Found(sampler, children, group));
            }
        }
    }

    /** An invariant whose effects a parameter has all switched off is left out. */
    private void declare(List<InvariantConfig> declared, List<EffectConfig> effects) {
        Set<String> names = new HashSet<>();
        for (InvariantConfig invariant : declared) {
            String name = invariant.getName().strip();
            if (!names.add(name)) {
                throw invariant.complaint("another has this name. Give each its own.");
            }
            List<EffectConfig> own = effects.stream()
                    .filter(effect -> effect.invariant().equals(name))
                    .toList();
            if (own.isEmpty() || own.stream().anyMatch(effect -> !effect.value().isEmpty())) {
                history().declare(invariant.rule());
                invariants.put(name, invariant);
                keys.put(name, invariant.keys());
            }
            if (!own.isEmpty()) {
                used.add(invariant);
            }
        }
    }

    private OperationStep operation(Found step) {
        Sampler sampler = step.sampler();
        if (sampler instanceof MakesNoSample || sampler instanceof TestAction) {
            throw new BadInputException(
                    "it makes no sample, so it has no outcome. Give its effects to a step that sends something.");
        }
        List<EffectConfig> given = step.children().list().stream()
                .filter(EffectConfig.class::isInstance)
                .map(EffectConfig.class::cast)
                .toList();
        used.addAll(given);
        List<EffectConfig> on =
                given.stream().filter(effect -> !effect.value().isEmpty()).toList();
        // Counters are read after the set-up and before the tear-down.
        boolean inLoad = !(step.group() instanceof SetupThreadGroup || step.group() instanceof PostThreadGroup);
        List<StepEffect> effects = on.stream()
                .map(this::effect)
                .filter(effect -> inLoad || effect.verb() != KeyEffect.Verb.ADD)
                .toList();
        boolean severalGroups = steps.stream()
                        .map(Found::group)
                        .map(StartValues::name)
                        .distinct()
                        .count()
                > 1;
        return new OperationStep(
                effects,
                nearest(sampler, OutcomeConfig.class)
                        .orElseGet(OutcomeConfig::new)
                        .rules(),
                nearest(sampler, RetryConfig.class)
                        .map(retry -> retry.policyFor(sampler))
                        .orElse(null),
                effects.isEmpty() ? null : history(),
                severalGroups ? StartValues.name(step.group()) : "");
    }

    private StepEffect effect(EffectConfig element) {
        history().rule(element.invariant(), element.verb());
        return new StepEffect(element, keys.getOrDefault(element.invariant(), Set.of()));
    }

    private IdGenerator.Format valueFormat() {
        List<IdGenerator.Format> formats = invariants.values().stream()
                .map(invariant -> invariant.settings().get(InvariantFields.VALUE_FORMAT))
                .filter(format -> format != IdGenerator.Format.NUMBER)
                .distinct()
                .toList();
        if (formats.size() > 1) {
            throw new BadInputException("The invariants ask for the value formats " + formats
                    + ", and a plan has one. Give them the same.");
        }
        return formats.isEmpty() ? IdGenerator.Format.NUMBER : formats.get(0);
    }

    private <T extends DeclaringConfig> Optional<T> nearest(Sampler sampler, Class<T> type) {
        List<T> nearest = plan.nearestTo(sampler, type);
        if (nearest.size() > 1) {
            throw new BadInputException("\"" + nearest.get(0).getName() + "\" and \""
                    + nearest.get(1).getName() + "\" are equally near to it. Keep one.");
        }
        used.addAll(nearest);
        return nearest.stream().findFirst();
    }

    @SuppressWarnings("ReferenceEquality") // Elements with equal settings are equal.
    private boolean isInScope(Sampler sampler, TestElement element) {
        return plan.inScopeOf(element, Sampler.class).stream().anyMatch(found -> found == sampler)
                || plan.childrenOf(sampler).containsKey(element);
    }

    /** What nothing uses would look as if it were checked. */
    private void requireUsed(DeclaringConfig element) {
        if (used.contains(element)
                || steps.stream()
                        .anyMatch(step -> !(element instanceof InvariantConfig || element instanceof EffectConfig)
                                && isInScope(step.sampler(), element))) {
            return;
        } else if (element instanceof InvariantConfig invariant) {
            throw invariant.complaint("no step has an effect on it.");
        } else if (element instanceof EffectConfig effect) {
            throw new BadInputException("The effect on \"" + effect.invariant()
                    + "\" belongs to no step. Put it under the one sampler whose reply tells its outcome.");
        }
        throw new BadInputException(
                '"' + element.getName() + "\" is for steps with effects, and there is none in its scope.");
    }

    private HistoryRecorder history() {
        return HistoryRecorder.of(run, name -> RunOutput.file(run, name));
    }
}
