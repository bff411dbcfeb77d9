import type { FolderSurvey } from '../../../analyses/extract/preview';
import type { ExtractionSettings } from '../../../corpus/settings/extraction';

/** The form's fields. Empty text leaves a setting to Tunemap. */
export interface Choices extends Required<Omit<ExtractionSettings, 'speaker'>> {
  speakers: 'auto' | 'pattern' | 'one' | 'each';
  /** Kept while another way of finding speakers is tried. */
  pattern: string;
}

export function choicesOf(
  { speaker, ...settings }: ExtractionSettings,
  { speakerPattern = '' }: FolderSurvey,
): Choices {
  const { tier = '', phonesTier = '', interestTier = '', meta = '' } = settings;
  const speakers = speaker === 'one' || speaker === 'each' ? speaker : speaker ? 'pattern' : 'auto';
  const pattern = speaker && speakers === 'pattern' ? speaker : speakerPattern;
  return { ...settings, tier, phonesTier, interestTier, meta, speakers, pattern };
}

export function settingsOf({ speakers, pattern, ...settings }: Choices): Partial<ExtractionSettings> {
  return {
    ...settings,
    points: Number.isNaN(settings.points) ? undefined : settings.points,
    tier: settings.unit === 'utterance' ? '' : settings.tier,
    speaker: { auto: '', pattern, one: 'one', each: 'each' }[speakers],
  };
}
