import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Prints each mapping that Lucene's parser, the one in Solr and Elasticsearch, finds in the files. */
public class ReadSynonyms {
    public static void main(String[] files) throws Exception {
        var out = new java.io.PrintStream(System.out, true, "UTF-8");
        for (String file : files) {
            var parser = new SolrSynonymParser(true, true, new KeywordAnalyzer()) {
                @Override
                public void add(CharsRef from, CharsRef to, boolean keepOriginal) {
                    out.println(file + "\t" + from + "\t" + to);
                }
            };
            parser.parse(Files.newBufferedReader(Path.of(file)));
        }
    }
}
