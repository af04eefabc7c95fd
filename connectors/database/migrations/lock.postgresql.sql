CREATE EXTENSION IF NOT EXISTS btree_gist;

-- Forbids one person in two places at once, which includes two seats of one shift.
ALTER TABLE seats ADD CONSTRAINT one_place_at_a_time
    EXCLUDE USING gist (holder WITH =, tstzrange(starts_at, ends_at) WITH &&)
    WHERE (holder IS NOT NULL);

CREATE FUNCTION refuse_taken_seat() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'TRUNCATE' OR EXISTS (SELECT FROM seats WHERE holder IS NOT NULL) THEN
        RAISE integrity_constraint_violation
            USING MESSAGE = TG_NAME || ': this seat is taken; free it first';
    END IF;
    RETURN NULL;
END $$;

-- Forbids putting one holder straight in the place of another, or moving a taken seat.
CREATE TRIGGER taken_seat_is_not_overwritten BEFORE UPDATE ON seats FOR EACH ROW
    WHEN (OLD.holder IS NOT NULL AND (NEW.holder <> OLD.holder OR NEW.shift_id <> OLD.shift_id))
    EXECUTE FUNCTION refuse_taken_seat();

-- Forbids deleting a taken seat, alone or with the whole table.
CREATE TRIGGER taken_seat_is_not_deleted BEFORE DELETE ON seats FOR EACH ROW
    WHEN (OLD.holder IS NOT NULL) EXECUTE FUNCTION refuse_taken_seat();

CREATE TRIGGER taken_seat_is_not_truncated BEFORE TRUNCATE ON seats
    EXECUTE FUNCTION refuse_taken_seat();
