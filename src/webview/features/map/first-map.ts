import { effect } from '@preact/signals';
import { transform } from '../../map/view';
import { chosenMap, positionsByMap, tabs } from '../../state/maps';
import { focus, selection } from '../../state/targets';

const betterMap = 't-SNE';

/** PCA is only there to show something at once. t-SNE takes over, unless the user has begun to work. */
export function turnToFirstGoodMap(): void {
  effect(() => {
    const isReady = positionsByMap.value.has(betterMap) && tabs.peek().some(({ name }) => name === betterMap);
    const isUntouched =
      focus.peek() === undefined && selection.peek().length === 0 && transform.peek().k === 1;
    if (isReady && isUntouched && chosenMap.value === '') chosenMap.value = betterMap;
  });
}
