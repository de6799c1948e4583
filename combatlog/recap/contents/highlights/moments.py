"""All the moments of a fight, from which its highlights are chosen."""

from combatlog.recap.contents.highlights.feats import feats_in
from combatlog.recap.contents.highlights.moment import Moment, Sort
from combatlog.recap.contents.highlights.reversals import Reversals
from combatlog.story.narrator.beats import Turn
from combatlog.story.narrator.cast import is_played
from combatlog.story.narrator.voice import Voice
from combatlog.story.narrator.writing import Clause, Writer
from combatlog_projections.record import Record


class Moments:
    def __init__(self, record: Record, turns: list[Turn]) -> None:
        self.record, self.voice = record, Voice(record, record.opening.name)
        self.beats = [beat for turn in turns for beat in turn.beats]
        self.places = {id(event): place for place, event in enumerate(record.outcomes)}
        self.played = {x.name for x in record.state.everyone.values() if is_played(x.sheet)}
        self.ours = {record.state.everyone[name].side for name in self.played}
        self.every: list[Moment] = []
        self.beforehand: list[Moment] = []  # in the downtime since the last fight
        friends = {x.name for x in record.state.everyone.values() if x.side in self.ours}
        reversals = Reversals(self.voice, self.ours)
        for beat in self.beats:
            if beat.deed:
                self.voice.armoury.follow(beat.deed)
            if beat.turn:
                self.every += [*reversals.of(beat), *feats_in(beat, self.voice, friends)]
            else:
                self.beforehand += reversals.of(beat)
            reversals.follow(beat)

    def rallies_from(self, fall: Moment) -> list[Moment]:
        """How the fallen got back up, if they did."""
        return self._next("rally", fall) if fall.fall else []

    def calm_after(self, frenzy: Moment) -> list[Moment]:
        """How it passed, if it did."""
        return self._next("calm", frenzy) if frenzy.kind == "frenzy" and not frenzy.by else []

    def text(self, *runs: list[Clause]) -> str:
        writer = Writer(self.voice.cast, self.voice.cast.with_short_names)
        for clauses in runs:
            writer.write(clauses)
        return writer.text()

    def _next(self, sort: Sort, after: Moment) -> list[Moment]:
        since = self.places[id(after.event)]
        own = (each for each in self.every if each.sort == sort and each.who == after.who)
        return [each for each in own if self.places[id(each.event)] > since][:1]
