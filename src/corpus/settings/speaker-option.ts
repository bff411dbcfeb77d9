import { defineOptions } from '../../base/options';

/** In place of a speaker pattern. */
export const oneSpeaker = 'one';
export const speakerPerFile = 'each';
export const speakerPerChannel = 'channels';

/** The same for every job that reads recordings. */
export const { speaker: speakerOption } = defineOptions({
  speaker: {
    kind: 'text',
    title: 'Speakers',
    description:
      'A regular expression whose first group, found in the file name or path, is the speaker. Or a word for another way to tell them.',
    valueName: 'regex',
    unset: 'guessed',
    keywords: {
      choices: [
        { id: oneSpeaker, title: 'One speaker in all recordings' },
        { id: speakerPerFile, title: 'Another speaker in each recording' },
        { id: speakerPerChannel, title: 'Another speaker on each channel' },
      ],
      other: {
        title: 'By a pattern in the file name',
        label: 'Speaker pattern',
        description: 'A regular expression. Its first group is the speaker.',
        example: '^([^_]+)_',
      },
    },
  },
});
