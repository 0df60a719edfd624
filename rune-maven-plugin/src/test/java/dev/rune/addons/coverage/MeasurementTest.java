package dev.rune.addons.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.gson.JsonObject;
import dev.rune.StoredFormatsTest;
import dev.rune.report.merge.Shards;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.data.ExecutionDataWriter;
import org.jacoco.core.data.SessionInfo;
import org.jacoco.core.internal.analysis.CounterImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasurementTest {
    @ParameterizedTest
    @CsvSource({
        "2, 1, 66.66, false",
        "2, 1, 66.67, true",
        "4, 1, 80, false",
        "99999, 1, 100, true",
        "0, 0, 1, true",
        "0, 0, 0, false"
    })
    void theThresholdIsExactAndNothingMeasuredMissesIt(int covered, int missed, BigDecimal least, boolean under) {
        assertThat(CoverageReport.shortfall(CounterImpl.getInstance(missed, covered), least)
                        .isPresent())
                .isEqualTo(under);
    }

    @Test
    void theCoverageOfAnEarlierReleasesShardsAddsUp() throws IOException {
        Shards shards = Shards.under(StoredFormatsTest.FOLDER.resolve("shards"));

        Analysis whole = new Analysis(Measurement.ofShards(shards.attachments(Measurement.FIELD)), "");

        // Each shard ran one method, and neither the constructor.
        assertThat(whole.total.getLineCounter().getCoveredCount()).isEqualTo(2);
        assertThat(whole.total.getLineCounter().getTotalCount()).isEqualTo(3);
    }

    @Test
    void dataThatIsCutShortIsNotTakenForWhole() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ExecutionDataWriter writer = new ExecutionDataWriter(bytes);
        assertThat(Measurement.read(bytes.toByteArray(), new ExecutionDataStore()))
                .isFalse();

        writer.visitSessionInfo(new SessionInfo("jvm", 1, 2));
        writer.visitClassExecution(new ExecutionData(7, "shop/Cart", new boolean[] {true}));
        assertThat(Measurement.read(bytes.toByteArray(), new ExecutionDataStore()))
                .isTrue();
        assertThatIOException()
                .isThrownBy(() -> Measurement.read(
                        Arrays.copyOf(bytes.toByteArray(), bytes.size() - 1), new ExecutionDataStore()));
    }

    @Test
    void aShardsCoverageOfAnotherFormatOrWithDamageIsRefused() throws IOException {
        JsonObject shard = new Measurement(Optional.empty(), "").toJson();
        shard.addProperty("data", "?");
        assertThatIOException()
                .isThrownBy(() -> Measurement.ofShards(List.of(shard)))
                .withMessageContaining("damaged");

        shard.addProperty("format", 2);
        assertThatIOException()
                .isThrownBy(() -> Measurement.ofShards(List.of(shard)))
                .withMessageContaining("format 2");
    }
}
