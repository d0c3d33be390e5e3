// The sentences with these keys, each with the documents that it is in.
UNWIND $keys AS key
MATCH (sentence:Kbuild {key: key})
RETURN collect([
  key, sentence.text, [(sentence)-[:IN]->(document:Kbuild) | [document.key, document.id, document.path]]
]) AS rows
