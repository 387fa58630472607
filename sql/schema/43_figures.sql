-- Tolls, prices and counts that a story may revise.
CREATE TABLE IF NOT EXISTS figures (
    collection VARCHAR NOT NULL,   -- the name of the collection
    sentence_id VARCHAR NOT NULL,  -- its sentence
    start_char INTEGER NOT NULL,   -- where the number starts in sentences.text
    end_char INTEGER NOT NULL,     -- one past where it ends
    measure VARCHAR NOT NULL,      -- what it measures, such as 'dead (Tessaly)'; figures of one quantity share it
    value DOUBLE NOT NULL,         -- the number; the least that it can mean for 'dozens' or 'hundreds'
    outdated BOOLEAN NOT NULL,     -- whether the measure's latest figure replaces it
    kind VARCHAR NOT NULL,         -- dead, injured, missing, homeless, arrested, damage, price, ...
    text VARCHAR NOT NULL,         -- as written, with its hedge: 'at least 32'
    bound VARCHAR NOT NULL,        -- exact, least ('at least'), over ('more than'), about or vague ('hundreds')
    stance VARCHAR NOT NULL,       -- report, former ('first put at 30') or forecast ('could reach 100')
    date DATE,                     -- the day on which its article was published
    latest BOOLEAN NOT NULL,       -- whether it reports the measure's latest figure, exactly or rounded
    disputed BOOLEAN NOT NULL,     -- whether an independent article of the same day reports another figure
    replaced INTEGER NOT NULL,     -- how many independent articles open with an outdated figure for the measure
    currency VARCHAR,              -- dollar, pound, euro, yen, rupee, ... for a sum of money
    central BOOLEAN DEFAULT false  -- whether the measure is the story's central one; a collection has one at most
);
