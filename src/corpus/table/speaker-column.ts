import { foldName } from '../../formats/fold-name';

export const speakerColumn = 'speaker';

/** With or without "ID", "code" and the like, and in the languages of common experiment software. */
const speakerLike =
  /^(speaker|spkr?|participant|subject|subj|talker|informant|consultant|actor|person|reader|voice|client|ppt?|vpn?|sprecher(in)?|proband(in)?|spreker|locuteur|hablante|participante)s?[ ._-]?(id|code|name|no|nr|num|number)?$|^pid$/;

/** The columns whose names say that they hold the speaker: `speaker` alone, if that is one of them. */
export function speakerColumnsAmong(columns: readonly string[]): string[] {
  const exact = columns.filter((name) => foldName(name) === speakerColumn);
  return exact.length > 0 ? exact : columns.filter((name) => speakerLike.test(foldName(name)));
}
