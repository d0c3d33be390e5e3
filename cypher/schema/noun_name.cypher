// Look-up by name on kbuild's own server, where people write (:Noun {name: ...}) without :Kbuild.
CREATE INDEX kbuild_noun_name IF NOT EXISTS FOR (noun:Noun) ON (noun.name)
