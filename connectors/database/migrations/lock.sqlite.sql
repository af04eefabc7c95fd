-- Forbids one person in two places at once, which includes two seats of one shift.
CREATE TRIGGER one_place_at_a_time AFTER UPDATE OF holder, starts_at, ends_at ON seats
WHEN NEW.holder IS NOT NULL AND 1 < (
    SELECT count(*) FROM seats WHERE holder = NEW.holder
        AND ends_at > substr(NEW.starts_at, 1, 10)
        AND julianday(ends_at) > julianday(NEW.starts_at)
        AND julianday(starts_at) < julianday(NEW.ends_at))
BEGIN SELECT RAISE(ABORT, 'one_place_at_a_time: this person holds an overlapping seat'); END;

-- A new seat passes the same checks as a changed one.
CREATE TRIGGER new_seat_is_checked AFTER INSERT ON seats
BEGIN
    UPDATE seats SET starts_at = NEW.starts_at WHERE shift_id = NEW.shift_id AND number = NEW.number;
END;

-- Forbids putting one holder straight in the place of another, or moving a taken seat.
CREATE TRIGGER taken_seat_is_not_overwritten BEFORE UPDATE ON seats
WHEN (OLD.holder IS NOT NULL AND NEW.holder <> OLD.holder)
    OR NEW.shift_id <> OLD.shift_id OR NEW.number <> OLD.number
BEGIN SELECT RAISE(ABORT, 'taken_seat_is_not_overwritten: this seat is taken; free it first'); END;

-- Forbids deleting a taken seat.
CREATE TRIGGER taken_seat_is_not_deleted BEFORE DELETE ON seats WHEN OLD.holder IS NOT NULL
BEGIN SELECT RAISE(ABORT, 'taken_seat_is_not_deleted: this seat is taken; free it first'); END;

-- REPLACE deletes without running delete triggers.
CREATE TRIGGER taken_seat_is_not_replaced BEFORE INSERT ON seats
WHEN EXISTS (
    SELECT 1 FROM seats WHERE shift_id = NEW.shift_id AND number = NEW.number AND holder IS NOT NULL)
BEGIN SELECT RAISE(ABORT, 'taken_seat_is_not_replaced: this seat is taken; free it first'); END;

-- SQLite obeys foreign keys only where a connection asks it to, so the rest repeat seat_follows_shift.
CREATE TRIGGER seat_has_its_shifts_times BEFORE UPDATE OF starts_at, ends_at ON seats
WHEN NOT EXISTS (
    SELECT 1 FROM shifts WHERE id = NEW.shift_id AND starts_at = NEW.starts_at AND ends_at = NEW.ends_at)
BEGIN SELECT RAISE(ABORT, 'seat_follows_shift: a seat has the times of its shift'); END;

CREATE TRIGGER seat_follows_moved_shift AFTER UPDATE OF starts_at, ends_at ON shifts
BEGIN
    UPDATE seats SET starts_at = NEW.starts_at, ends_at = NEW.ends_at WHERE shift_id = NEW.id;
END;

CREATE TRIGGER seat_follows_replaced_shift AFTER INSERT ON shifts
BEGIN
    UPDATE seats SET starts_at = NEW.starts_at, ends_at = NEW.ends_at WHERE shift_id = NEW.id;
END;

CREATE TRIGGER shift_with_seats_is_not_deleted BEFORE DELETE ON shifts
WHEN EXISTS (SELECT 1 FROM seats WHERE shift_id = OLD.id)
BEGIN SELECT RAISE(ABORT, 'seat_follows_shift: this shift has seats'); END;
